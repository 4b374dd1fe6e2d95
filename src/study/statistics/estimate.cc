// SPDX-License-Identifier: GPL-2.0-only

#include "study/statistics/estimate.h"

#include <boost/math/distributions/students_t.hpp>

#include <map>

namespace fairsched
{
namespace
{

/// The normal distribution's 97.5th percentile.
constexpr double Z = 1.959963984540054;

/// Student's 97.5th percentile. A study needs a few of them, very many times.
double
StudentQuantile(std::int64_t degreesOfFreedom)
{
    thread_local std::map<std::int64_t, double> known;
    double& quantile = known[degreesOfFreedom];
    if (quantile == 0)
    {
        const boost::math::students_t distribution(static_cast<double>(degreesOfFreedom));
        quantile = boost::math::quantile(distribution, 0.975);
    }
    return quantile;
}

} // namespace

std::optional<Estimate>
Sample::Mean() const
{
    if (m_count == 0)
    {
        return std::nullopt;
    }
    Estimate estimate{m_count, m_mean, std::nullopt};
    if (m_count > 1)
    {
        const auto n = static_cast<double>(m_count);
        const double half = StudentQuantile(m_count - 1) * std::sqrt(m_squares / (n - 1) / n);
        estimate.interval = {m_mean - half, m_mean + half};
    }
    return estimate;
}

std::optional<Estimate>
Proportion(std::int64_t successes, std::int64_t trials)
{
    if (trials == 0)
    {
        return std::nullopt;
    }
    const auto n = static_cast<double>(trials);
    const double rate = static_cast<double>(successes) / n;
    const double centre = (n * rate + Z * Z / 2) / (n + Z * Z);
    const double half = Z * std::sqrt(n * rate * (1 - rate) + Z * Z / 4) / (n + Z * Z);
    return Estimate{
        trials,
        rate,
        Interval{successes == 0 ? 0 : centre - half, successes == trials ? 1 : centre + half}};
}

} // namespace fairsched
