// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/identification/allocation.h"
#include "fairsched/identification/knowledge.h"

namespace fairsched
{

/// The optimal allocation among the contenders at the current estimates, solved anew in each slot.
class EstimatedAllocation
{
  public:
    /// Indexed by Ue. Others than the contenders have no share.
    const Values& Shares(const Knowledge& knowledge, const Values& floors);

  private:
    /// Shares are right to about 1% of themselves, far inside the error of the estimates.
    AllocationSolver m_solver{1e-2};
    Values m_means;
    Values m_sigmas;
    Values m_floors;
    Values m_shares;
};

} // namespace fairsched
