// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/metrics/delay-histogram.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace fairsched
{
namespace
{

constexpr double SHORTEST_MS = 1e-3;
constexpr double BINS_PER_OCTAVE = 70;

} // namespace

void
DelayHistogram::Add(double delayMs)
{
    const double octaves = std::log2(std::max(1.0, delayMs / SHORTEST_MS));
    const auto bin = static_cast<std::size_t>(octaves * BINS_PER_OCTAVE);
    m_bins.resize(std::max(m_bins.size(), bin + 1));
    ++m_bins[bin];
    ++m_count;
    m_sumMs += delayMs;
    m_longestMs = std::max(m_longestMs, delayMs);
}

void
DelayHistogram::Add(const DelayHistogram& other)
{
    m_bins.resize(std::max(m_bins.size(), other.m_bins.size()));
    std::transform(other.m_bins.begin(),
                   other.m_bins.end(),
                   m_bins.begin(),
                   m_bins.begin(),
                   std::plus());
    m_count += other.m_count;
    m_sumMs += other.m_sumMs;
    m_longestMs = std::max(m_longestMs, other.m_longestMs);
}

std::optional<double>
DelayHistogram::MeanMs() const
{
    return m_count > 0 ? std::optional(m_sumMs / m_count) : std::nullopt;
}

std::optional<double>
DelayHistogram::QuantileMs(double fraction) const
{
    std::int64_t seen = 0;
    for (std::size_t bin = 0; bin < m_bins.size(); ++bin)
    {
        seen += m_bins[bin];
        if (seen > 0 && seen >= fraction * m_count)
        {
            return std::min(m_longestMs, SHORTEST_MS * std::exp2((bin + 0.5) / BINS_PER_OCTAVE));
        }
    }
    return std::nullopt;
}

} // namespace fairsched
