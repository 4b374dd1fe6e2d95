// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fairsched
{

std::string_view Trim(std::string_view text);

std::string Lowercase(std::string_view text);

/// The text with a space for each control character, such as a line end.
std::string BlankControls(std::string_view text);

/// The trimmed parts between separators; none for blank text.
std::vector<std::string_view> Split(std::string_view text, char separator);

std::string Join(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// The finite number that the whole text spells, with a decimal point.
std::optional<double> ParseNumber(std::string_view text);

/// Like ParseNumber, and "10%" is 0.1.
std::optional<double> ParseFraction(std::string_view text);

/// The shortest text that ParseNumber reads back as the same value.
std::string FormatNumber(double value);

constexpr std::size_t MAX_NUMBER_LENGTH = 32;

/// FormatNumber into a buffer with room for MAX_NUMBER_LENGTH characters. Returns the text's end.
char* WriteNumber(char* buffer, double value);

/// The name that `text` is most likely a misspelling of, if any is close.
std::optional<std::string> NearestName(std::string_view text,
                                       const std::vector<std::string>& names);

/// "unknown <what> '<text>'; did you mean '<nearest>'? Accepted: <names>"
std::string DescribeUnknown(std::string_view what,
                            std::string_view text,
                            const std::vector<std::string>& names);

} // namespace fairsched
