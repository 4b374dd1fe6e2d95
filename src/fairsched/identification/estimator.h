// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/identification/knowledge.h"

namespace fairsched
{

/// Keeps a Knowledge's samples, means, deviations and leader, in constant time for most samples.
class Estimator
{
  public:
    explicit Estimator(Knowledge& knowledge);

    /// Forgets all samples. Without `knownSigmasMbps` the deviations are estimated too.
    void Reset(int ueCount, const std::optional<Values>& knownSigmasMbps);

    /// Only for a contender.
    void Observe(Ue ue, double rateMbps);

    /// Call it when a contender has gone.
    void FindLeader();

  private:
    Knowledge& m_knowledge;
    bool m_estimatesSigmas = false;
    Values m_squaredErrors;
    double m_runnerUpBound = 0; ///< No mean but the leader's is higher.
};

} // namespace fairsched
