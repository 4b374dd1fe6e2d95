// SPDX-License-Identifier: GPL-2.0-only
// A scheduler of one's own, to copy. docs/custom-scheduler.md walks through it.

#include "fairsched/base/random.h"
#include "fairsched/schedulers/scheduler-table.h"

namespace fairsched
{

/// Serves the UE with the best mean so far or, with probability epsilon, any UE.
class EpsilonGreedy : public SlotScheduler
{
  public:
    explicit EpsilonGreedy(const SchedulerSetup& setup)
        : m_epsilon(setup.parameters.at("epsilon")),
          m_random(setup.seed)
    {
    }

    std::optional<Ue> Choose(const Slot& slot) override
    {
        const std::vector<Ue>& ues = slot.Servable();
        if (m_random.Uniform() < m_epsilon)
        {
            return ues[m_random.Below(static_cast<int>(ues.size()))];
        }
        return slot.Best([&](Ue ue) { return slot.knowledge.meansMbps[ue]; });
    }

  private:
    double m_epsilon;
    Random m_random;
};

const SchedulerRegistration EPSILON_GREEDY({"epsilon-greedy",
                                            "The best UE so far, or now and then any UE",
                                            Make<EpsilonGreedy>,
                                            IDENTIFIES,
                                            {{"epsilon", "How often it explores", 0.1, 0, 1}}});

} // namespace fairsched
