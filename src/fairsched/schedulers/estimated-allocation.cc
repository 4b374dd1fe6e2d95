// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/schedulers/estimated-allocation.h"

namespace fairsched
{

const Values&
EstimatedAllocation::Shares(const Knowledge& knowledge, const Values& floors)
{
    const std::vector<Ue>& ues = knowledge.contenders;
    if (static_cast<Eigen::Index>(ues.size()) == floors.size())
    {
        return m_solver.Solve(knowledge.meansMbps, knowledge.sigmasMbps, floors).shares;
    }
    Gather(knowledge.meansMbps, ues, m_means);
    Gather(knowledge.sigmasMbps, ues, m_sigmas);
    Gather(floors, ues, m_floors);
    m_shares.setZero(floors.size());
    Scatter(m_solver.Solve(m_means, m_sigmas, m_floors).shares, ues, m_shares);
    return m_shares;
}

} // namespace fairsched
