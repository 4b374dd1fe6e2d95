// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/statistics/statistics.h"

namespace fairsched
{

/// An empirical distribution in little memory: values that agree to about 0.1% share a bin.
class Distribution
{
  public:
    void Add(double value);

    /// Exact points of the CDF, as fractions of `total`: the first, the last, and one every 0.5%.
    std::vector<CdfPoint> Cdf(std::int64_t total) const;

    std::int64_t Count() const
    {
        return m_count;
    }

  private:
    struct Bin
    {
        double largest;
        std::int64_t count = 0;
    };

    std::map<double, Bin> m_bins;
    std::int64_t m_count = 0;
};

} // namespace fairsched
