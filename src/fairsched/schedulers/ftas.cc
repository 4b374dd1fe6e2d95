// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/schedulers/built-in.h"
#include "fairsched/schedulers/estimated-allocation.h"
#include "fairsched/schedulers/exploration.h"

#include <algorithm>

namespace fairsched
{
namespace
{

/// Fair Track-and-Stop (Russo and Vannella 2024): draws from the optimal allocation at the
/// estimates, or with probability 1/(2√t) from a policy that reaches every UE.
class Ftas : public SlotScheduler
{
  public:
    explicit Ftas(const SchedulerSetup& setup)
        : m_random(setup.seed)
    {
    }

    std::optional<Ue> Choose(const Slot& slot) override
    {
        if (const auto unsampled = m_firstSamples.Neglected(slot))
        {
            return unsampled;
        }
        const bool explore = 2 * m_random.Uniform() * std::sqrt(slot.knowledge.slots + 1) < 1;
        return DrawServable(slot,
                            explore ? Exploring(slot)
                                    : m_allocation.Shares(slot.knowledge, slot.floors),
                            m_random);
    }

  private:
    const Values& Exploring(const Slot& slot)
    {
        if (slot.floorsFollowEstimates)
        {
            return m_exploring.setOnes(slot.floors.size());
        }
        // What the floors leave goes to the UEs without one, or to all if there are none.
        const std::vector<Ue>& ues = slot.roster.Present();
        const auto floorless =
            std::count_if(ues.begin(), ues.end(), [&](Ue ue) { return slot.floors[ue] == 0; });
        const double spare = std::max(0.0, 1 - slot.floors.sum());
        if (floorless == 0)
        {
            return m_exploring = slot.floors + spare / static_cast<double>(ues.size());
        }
        return m_exploring =
                   (slot.floors > 0).select(slot.floors, spare / static_cast<double>(floorless));
    }

    Random m_random;
    Exploration m_firstSamples{false};
    EstimatedAllocation m_allocation;
    Values m_exploring;
};

} // namespace

SchedulerInfo
FtasInfo()
{
    return {"ftas",
            "the published F-TaS; keeps the floors on average over runs",
            Make<Ftas>,
            IDENTIFIES};
}

} // namespace fairsched
