// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/schedulers/slot-scheduler.h"

namespace fairsched
{

/// Samples the leader or its closest challenger, by information-directed selection (You, Qin, Wang
/// and Yang 2023). Its resting point is the optimal allocation, so it needs no solver.
class TopTwo
{
  public:
    /// Needs a leader.
    Ue Choose(const Slot& slot);

    /// Call it for every sample, so that only that UE's terms are computed again.
    void OnSample(Ue ue)
    {
        if (m_sampled.size() < m_sampled.capacity())
        {
            m_sampled.push_back(ue);
        }
    }

  private:
    void CatchUp(const Knowledge& knowledge);

    int m_search = -1;
    std::vector<Ue> m_sampled; ///< Since the last choice. Once it is full, any UE may have been.
    Values m_variances;        ///< Of the means.
    Values m_penalties;
    Values m_closeness;
    double m_leaderCredit = 0;
};

} // namespace fairsched
