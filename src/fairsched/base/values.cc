// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/base/values.h"

namespace fairsched
{

Values
ToValues(const std::vector<double>& numbers)
{
    return Values::Map(numbers.data(), static_cast<Eigen::Index>(numbers.size()));
}

void
Grow(Values& values, int size, double fill)
{
    const auto added = size - values.size();
    values.conservativeResize(size);
    values.tail(added) = fill;
}

} // namespace fairsched
