// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/schedulers/built-in.h"
#include "fairsched/schedulers/exploration.h"

namespace fairsched
{
namespace
{

/// The baseline of Russo and Vannella (2024): draws from the floors plus an equal part of the rest.
class UniformFair : public SlotScheduler
{
  public:
    explicit UniformFair(const SchedulerSetup& setup)
        : m_random(setup.seed)
    {
    }

    std::optional<Ue> Choose(const Slot& slot) override
    {
        if (const auto unsampled = m_firstSamples.Neglected(slot))
        {
            return unsampled;
        }
        const double spare = std::max(0.0, 1 - slot.floors.sum());
        m_weights = slot.floors + spare / static_cast<double>(slot.roster.Present().size());
        return DrawServable(slot, m_weights, m_random);
    }

  private:
    Random m_random;
    Exploration m_firstSamples{false};
    Values m_weights;
};

} // namespace

SchedulerInfo
UniformFairInfo()
{
    return {"uniform-fair",
            "draws from the floors, and uniformly beyond them",
            Make<UniformFair>,
            IDENTIFIES};
}

} // namespace fairsched
