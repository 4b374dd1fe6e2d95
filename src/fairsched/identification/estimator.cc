// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/identification/estimator.h"

#include "fairsched/channels/channel.h"

namespace fairsched
{

Estimator::Estimator(Knowledge& knowledge)
    : m_knowledge(knowledge)
{
}

void
Estimator::Reset(int ueCount, const std::optional<Values>& knownSigmasMbps)
{
    m_estimatesSigmas = !knownSigmasMbps;
    m_knowledge.samples.setZero(ueCount);
    m_knowledge.meansMbps.setZero(ueCount);
    m_knowledge.sigmasMbps = knownSigmasMbps.value_or(Values::Ones(ueCount));
    m_squaredErrors.setZero(ueCount);
    FindLeader();
}

void
Estimator::Observe(Ue ue, double rateMbps)
{
    const double samples = ++m_knowledge.samples[ue];
    const double weight = 1 / samples;
    double& mean = m_knowledge.meansMbps[ue];
    const double error = rateMbps - mean;
    mean += error * weight;
    m_knowledge.unsampled -= samples == 1 ? 1 : 0;

    const Ue leader = m_knowledge.leader.value_or(ue);
    if (ue != leader && mean <= m_knowledge.meansMbps[leader])
    {
        m_runnerUpBound = std::max(m_runnerUpBound, mean);
    }
    else if (ue != m_knowledge.leader || mean < m_runnerUpBound)
    {
        FindLeader();
    }

    if (m_estimatesSigmas)
    {
        // Welford's update. One made-up error the size of the highest mean keeps a UE with few
        // samples, or only zeros, from looking certain.
        m_squaredErrors[ue] += error * (rateMbps - mean);
        const double prior = m_knowledge.meansMbps[*m_knowledge.leader];
        m_knowledge.sigmasMbps[ue] =
            std::max(std::sqrt((m_squaredErrors[ue] + prior * prior) * weight), LEAST_SIGMA_MBPS);
    }
}

void
Estimator::FindLeader()
{
    double highest = -HUGE_VAL;
    m_runnerUpBound = -HUGE_VAL;
    m_knowledge.leader.reset();
    m_knowledge.unsampled = 0;
    for (const Ue ue : m_knowledge.contenders)
    {
        const double mean = m_knowledge.meansMbps[ue];
        if (m_knowledge.samples[ue] == 0)
        {
            ++m_knowledge.unsampled;
            continue;
        }
        m_runnerUpBound = std::max(m_runnerUpBound, std::min(mean, highest));
        if (mean > highest)
        {
            highest = mean;
            m_knowledge.leader = ue;
        }
    }
}

} // namespace fairsched
