// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/random.h"
#include "fairsched/schedulers/slot-scheduler.h"

namespace fairsched
{

/// Finds the UE that must be sampled whatever the estimates say: one with no slot yet in this
/// search or, if `forced`, the least served while it has had fewer than √t − K/2 (Garivier and
/// Kaufmann 2016). It counts slots given, not samples, so lost feedback cannot make one UE take
/// them all.
class Exploration
{
  public:
    explicit Exploration(bool forced);

    std::optional<Ue> Neglected(const Slot& slot);

  private:
    bool m_forced;
    int m_search = -1;
    Values m_servedBefore;
    double m_fewest = 0; ///< No contender has had fewer slots.
    std::size_t m_next = 0;
};

/// A servable UE, drawn in proportion to weights.
/// If no servable UE has any weight, they are all equally likely.
Ue DrawServable(const Slot& slot, const Values& weights, Random& random);

} // namespace fairsched
