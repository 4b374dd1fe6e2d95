// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/base/text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

namespace fairsched
{
namespace
{

/// Levenshtein's distance, one row at a time.
std::size_t
EditDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from)
    {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j)
        {
            const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view
Trim(std::string_view text)
{
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isBlank(text.front()))
    {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back()))
    {
        text.remove_suffix(1);
    }
    return text;
}

std::string
Lowercase(std::string_view text)
{
    std::string lower(text);
    for (char& letter : lower)
    {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return lower;
}

std::string
BlankControls(std::string_view text)
{
    std::string plain(text);
    const auto isControl = [](unsigned char letter) { return letter < ' '; };
    std::replace_if(plain.begin(), plain.end(), isControl, ' ');
    return plain;
}

std::vector<std::string_view>
Split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    if (Trim(text).empty())
    {
        return parts;
    }
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator))
    {
        parts.push_back(Trim(text.substr(0, end)));
        text.remove_prefix(end + 1);
    }
    parts.push_back(Trim(text));
    return parts;
}

std::string
Join(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string joined;
    for (const std::string& part : parts)
    {
        joined.append(&part == parts.data() ? "" : separator).append(part);
    }
    return joined;
}

std::optional<double>
ParseNumber(std::string_view text)
{
    text = Trim(text);
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
    {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value))
    {
        return std::nullopt;
    }
    return value;
}

std::optional<double>
ParseFraction(std::string_view text)
{
    text = Trim(text);
    if (text.empty() || text.back() != '%')
    {
        return ParseNumber(text);
    }
    const auto percent = ParseNumber(text.substr(0, text.size() - 1));
    return percent ? std::optional(*percent / 100) : std::nullopt;
}

std::string
FormatNumber(double value)
{
    std::array<char, MAX_NUMBER_LENGTH> buffer{};
    return {buffer.data(), WriteNumber(buffer.data(), value)};
}

char*
WriteNumber(char* buffer, double value)
{
    // Whole numbers such as slot counts read better as 100000 than as 1e+05.
    const bool whole = std::abs(value) < 1e15 && value == std::trunc(value);
    char* const end = buffer + MAX_NUMBER_LENGTH;
    return whole ? std::to_chars(buffer, end, static_cast<long long>(value)).ptr
                 : std::to_chars(buffer, end, value).ptr;
}

std::optional<std::string>
NearestName(std::string_view text, const std::vector<std::string>& names)
{
    const std::string lower = Lowercase(text);
    std::optional<std::string> nearest;
    std::size_t least = std::max<std::size_t>(3, text.size() / 2 + 1);
    for (const std::string& name : names)
    {
        if (const std::size_t distance = EditDistance(lower, Lowercase(name)); distance < least)
        {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

std::string
DescribeUnknown(std::string_view what, std::string_view text, const std::vector<std::string>& names)
{
    const auto nearest = NearestName(text, names);
    return "unknown " + std::string(what) + " '" + std::string(text) + "'" +
           (nearest ? "; did you mean '" + *nearest + "'?" : ".") +
           " Accepted: " + (names.empty() ? "none" : Join(names));
}

} // namespace fairsched
