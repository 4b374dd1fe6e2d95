// SPDX-License-Identifier: GPL-2.0-only

#include "study/statistics/distribution.h"

#include <cmath>

namespace fairsched
{

void
Distribution::Add(double value)
{
    constexpr int BITS = 10;
    int exponent = 0;
    const double leadingBits = std::floor(std::frexp(value, &exponent) * (1 << BITS));
    Bin& bin =
        m_bins.try_emplace(std::ldexp(leadingBits, exponent - BITS), Bin{value}).first->second;
    bin.largest = std::max(bin.largest, value);
    ++bin.count;
    ++m_count;
}

std::vector<CdfPoint>
Distribution::Cdf(std::int64_t total) const
{
    constexpr int STEPS = 200;
    std::vector<CdfPoint> points;
    std::int64_t seen = 0;
    std::int64_t shown = 0;
    for (const auto& [start, bin] : m_bins)
    {
        seen += bin.count;
        if (points.empty() || seen == m_count || (seen - shown) * STEPS >= m_count)
        {
            points.push_back({bin.largest, static_cast<double>(seen) / static_cast<double>(total)});
            shown = seen;
        }
    }
    points.shrink_to_fit(); // A large sweep keeps many thousands of them.
    return points;
}

} // namespace fairsched
