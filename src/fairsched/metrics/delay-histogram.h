// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace fairsched
{

/// The mean and quantiles of any number of delays, in memory that grows only with the logarithm of
/// the longest. The mean is exact. A quantile is within 0.5%, or 1 µs.
class DelayHistogram
{
  public:
    void Add(double delayMs);
    void Add(const DelayHistogram& other);

    std::optional<double> MeanMs() const;

    /// The least delay that this fraction of them does not exceed.
    std::optional<double> QuantileMs(double fraction) const;

  private:
    std::vector<std::int64_t> m_bins;
    std::int64_t m_count = 0;
    double m_sumMs = 0;
    double m_longestMs = 0;
};

} // namespace fairsched
