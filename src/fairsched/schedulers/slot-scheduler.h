// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/roster.h"
#include "fairsched/channels/channel.h"
#include "fairsched/identification/knowledge.h"

namespace fairsched
{

/// What a scheduler can know when it picks a UE.
struct Slot
{
    const Roster& roster;
    const Values& floors;
    const Values& served;       ///< Slots that each UE has had.
    const Knowledge& knowledge; ///< Estimates of the means, and the search for the best UE.
    Channel& channel;
    bool floorsFollowEstimates = false;

    /// Ascending, and never empty.
    const std::vector<Ue>& Servable() const
    {
        return roster.Servable();
    }

    /// What the UE would carry in this slot. Only for schedulers that declare seesChannel.
    double RateMbps(Ue ue) const
    {
        return channel.RateMbps(ue, roster.Now());
    }

    /// Fills in the same for every servable UE, which is faster than asking for each.
    void RatesMbps(Values& ratesMbps) const
    {
        ratesMbps.setZero(roster.Size());
        channel.RatesMbps(Servable(), roster.Now(), ratesMbps);
    }

    /// The servable UE with the largest score(ue); the first of them on a tie.
    template <typename Score>
    Ue Best(const Score& score) const
    {
        Ue best = Servable().front();
        double highest = -HUGE_VAL;
        for (const Ue ue : Servable())
        {
            const double value = score(ue);
            best = value > highest ? ue : best;
            highest = std::max(highest, value);
        }
        return best;
    }

    /// The same for scores that are all at hand, with vector instructions if every UE is servable.
    Ue Highest(const Values& scores) const
    {
        if (static_cast<Eigen::Index>(Servable().size()) < scores.size())
        {
            return Best([&scores](Ue ue) { return scores[ue]; });
        }
        return Ue{static_cast<int>(ArgMax(scores))};
    }
};

/// Picks the one UE that transmits in each slot.
class SlotScheduler
{
  public:
    virtual ~SlotScheduler() = default;

    /// Returns a servable UE, or nothing to leave the slot empty. It is not asked in slots that
    /// deadline floors or a retransmission take.
    virtual std::optional<Ue> Choose(const Slot& slot) = 0;

    /// Reports on any slot, whoever gave it. Feedback may come late, out of order, or never.
    virtual void Observe(const Feedback& feedback)
    {
    }

    /// Comes before the first slot and after UEs join or leave. Per-UE state needs roster.Size()
    /// entries.
    virtual void OnRoster(const Roster& roster)
    {
    }
};

} // namespace fairsched
