// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/statistics/result-reader.h"

namespace fairsched
{

/// The columns of a file whose mean says something: not names of UEs, cells and the like.
std::vector<std::size_t> FigureColumns(const ResultReader& table);

/// The current row's audit_ columns.
Extras AuditColumns(ResultReader& table);

/// The mean over runs of a figure that one run can give several times, as its cells do. Those
/// are not independent, so they are averaged first.
class RunMean
{
  public:
    void Add(const std::optional<double>& value, double weight = 1)
    {
        if (value)
        {
            // This form leaves a lone value exactly as it is.
            m_weight += weight;
            m_mean += (*value - m_mean) * (weight / m_weight);
        }
    }

    /// Returns the run's own value.
    std::optional<double> EndRun();

    std::optional<Estimate> Mean() const
    {
        return m_sample.Mean();
    }

  private:
    double m_mean = 0;
    double m_weight = 0;
    Sample m_sample;
};

} // namespace fairsched
