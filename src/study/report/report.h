// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fairsched
{

struct WrittenReport
{
    std::filesystem::path page;
    std::string table; ///< The comparison as plain text, for a terminal.

    /// Why the figures are not drawn, and what to do. Everything else is written regardless.
    std::optional<std::string> problem;
};

/// Writes report.html, table.md, table.tex and figures/ into a folder of results, which it only
/// reads. `points` are the points of a sweep that get figures of their own; by default, a few
/// spread over the sweep. Throws InputError if the folder holds no results.
WrittenReport WriteReport(const std::filesystem::path& folder, const std::vector<int>& points = {});

} // namespace fairsched
