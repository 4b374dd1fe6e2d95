// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/plan/study.h"

namespace fairsched
{

constexpr std::size_t MAX_POINTS = 10'000;

/// The values of one swept key.
using Axis = std::vector<Setting>;

/// What the user gave, under the keys' proper names and with absolute paths.
struct Grid
{
    std::vector<Setting> fixed;
    std::vector<Axis> axes;

    std::size_t PointCount() const;

    /// One setting from each axis. The last axis varies fastest.
    std::vector<Setting> SweptAt(std::size_t point) const;

    /// The fixed settings, then every value of every axis.
    std::vector<Setting> All() const;
};

/// Joins the file and the command line. Throws InputError for a key that is unknown or repeated.
Grid ReadGrid(const StudyInput& input);

} // namespace fairsched
