// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/base/values.h"

namespace fairsched
{

void
Grow(Values& values, int size, double fill)
{
    const auto added = size - values.size();
    values.conservativeResize(size);
    values.tail(added) = fill;
}

} // namespace fairsched
