// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/drawing/figure.h"

#include <filesystem>
#include <optional>

namespace fairsched::report
{

/// Replaces the figures that were drawn in this folder before, and keeps any other file. Writes
/// each script and its data, then has one gnuplot draw them all. Returns what went wrong with that.
std::optional<std::string> DrawFigures(const std::filesystem::path& folder,
                                       const std::vector<const Figure*>& figures);

} // namespace fairsched::report
