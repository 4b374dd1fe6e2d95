// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <Eigen/Core>

#include <vector>

namespace fairsched
{

/// One number per UE, indexed by Ue.
using Values = Eigen::ArrayXd;

Values ToValues(const std::vector<double>& numbers);

/// Lengthens `values` to `size`, and gives the new entries the value `fill`.
void Grow(Values& values, int size, double fill = 0);

} // namespace fairsched
