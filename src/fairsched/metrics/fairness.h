// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/values.h"

#include <optional>

namespace fairsched
{

/// (Σx)²/(K·Σx²) (Jain, Chiu and Hawe 1984); nothing if all are zero.
std::optional<double> JainIndex(const Values& values);

/// Interpolates linearly between order statistics. Needs at least one value.
double Quantile(Values values, double probability);

} // namespace fairsched
