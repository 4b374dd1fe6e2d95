// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/schedulers/built-in.h"
#include "fairsched/schedulers/estimated-allocation.h"
#include "fairsched/schedulers/exploration.h"

namespace fairsched
{
namespace
{

/// Track-and-Stop (Garivier and Kaufmann 2016): serves the UE furthest behind its optimal share.
class Tas : public SlotScheduler
{
  public:
    std::optional<Ue> Choose(const Slot& slot) override
    {
        if (const auto neglected = m_exploration.Neglected(slot))
        {
            return neglected;
        }
        const Knowledge& knowledge = slot.knowledge;
        const Values& shares = m_allocation.Shares(knowledge, m_noFloors);
        const auto slots = static_cast<double>(knowledge.slots + 1);
        return slot.Best([&](Ue ue) { return slots * shares[ue] - knowledge.samples[ue]; });
    }

    void OnRoster(const Roster& roster) override
    {
        m_noFloors.setZero(roster.Size());
    }

  private:
    Exploration m_exploration{true};
    EstimatedAllocation m_allocation;
    Values m_noFloors;
};

} // namespace

SchedulerInfo
TasInfo()
{
    return {"tas", "Track-and-Stop; ignores the floors", Make<Tas>, IDENTIFIES};
}

} // namespace fairsched
