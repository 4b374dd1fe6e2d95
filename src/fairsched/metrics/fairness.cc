// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/metrics/fairness.h"

#include <algorithm>

namespace fairsched
{

std::optional<double>
JainIndex(const Values& values)
{
    if ((values == 0).all())
    {
        return std::nullopt;
    }
    const Values scaled = values / values.abs().maxCoeff();
    return scaled.sum() * scaled.sum() /
           (static_cast<double>(scaled.size()) * scaled.square().sum());
}

double
Quantile(Values values, double probability)
{
    std::sort(values.data(), values.data() + values.size());
    const double rank = probability * static_cast<double>(values.size() - 1);
    const auto below = static_cast<Eigen::Index>(rank);
    const auto above = std::min(below + 1, values.size() - 1);
    return values[below] + (rank - static_cast<double>(below)) * (values[above] - values[below]);
}

} // namespace fairsched
