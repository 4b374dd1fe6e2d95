// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/schedulers/built-in.h"
#include "fairsched/schedulers/exploration.h"

namespace fairsched
{
namespace
{

/// UCB1 (Auer, Cesa-Bianchi and Fischer 2002), scaled by each UE's deviation. Under deadline floors
/// it is Fair-UCB (Patil, Ghalme, Nair and Narahari 2021) with no slack.
class Ucb : public SlotScheduler
{
  public:
    explicit Ucb(const SchedulerSetup& setup)
        : m_width(setup.parameters.at("width"))
    {
    }

    std::optional<Ue> Choose(const Slot& slot) override
    {
        if (const auto unsampled = m_firstSamples.Neglected(slot))
        {
            return unsampled;
        }
        const Knowledge& knowledge = slot.knowledge;
        const double radius = m_width * std::sqrt(2 * std::log(knowledge.slots + 1));
        m_bounds = knowledge.meansMbps +
                   radius * knowledge.sigmasMbps * knowledge.samples.max(1e-6).rsqrt();
        return slot.Highest(m_bounds);
    }

  private:
    double m_width;
    Exploration m_firstSamples{false};
    Values m_bounds;
};

} // namespace

SchedulerInfo
UcbInfo()
{
    return {"ucb",
            "the largest upper confidence bound on the mean rate",
            Make<Ucb>,
            NO_TRAITS,
            {{"width", "scales the confidence radius", 1, 0, 1000}}};
}

} // namespace fairsched
