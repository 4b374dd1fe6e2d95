// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/schedulers/built-in.h"

namespace fairsched
{
namespace
{

constexpr double SMALL_FLOOR = 0.05;

/// The largest rate plus an offset (Liu, Chong and Shroff 2001). Each offset follows the UE's debt
/// in slots, which is a stochastic gradient step on the dual of the floors.
class Opportunistic : public SlotScheduler
{
  public:
    explicit Opportunistic(const SchedulerSetup& setup)
        : m_step(setup.parameters.at("step"))
    {
    }

    std::optional<Ue> Choose(const Slot& slot) override
    {
        slot.RatesMbps(m_ratesMbps);
        for (const Ue ue : slot.Servable())
        {
            const auto clock = static_cast<double>(slot.roster.ServableSlots(ue));
            const double earned = slot.floors[ue] * (clock - m_clocks[ue]);
            m_debts[ue] = std::max(0.0, m_debts[ue] + earned - (slot.served[ue] - m_served[ue]));
            m_clocks[ue] = clock;
            m_served[ue] = slot.served[ue];
        }
        // The offsets have to bridge the spread of the rates, whatever their unit.
        const double spread = m_ratesMbps.maxCoeff() - std::min(0.0, m_ratesMbps.minCoeff());
        m_choices = std::min(m_choices + 1, 1000.0);
        m_spreadMbps += (spread - m_spreadMbps) / m_choices;
        const double mbpsPerSlot = m_step * std::max(m_spreadMbps, 1e-100);
        // A small floor runs up debt slowly, so each slot of its debt has to count for more.
        const auto weights = (SMALL_FLOOR / slot.floors.max(1e-12)).max(1);
        m_scores = m_ratesMbps + mbpsPerSlot * m_debts * weights;
        return slot.Highest(m_scores);
    }

    void OnRoster(const Roster& roster) override
    {
        for (Values* values : {&m_debts, &m_clocks, &m_served})
        {
            Grow(*values, roster.Size());
        }
    }

  private:
    double m_step;
    double m_choices = 0;
    double m_spreadMbps = 0;
    Values m_ratesMbps;
    Values m_scores;
    Values m_debts;
    Values m_clocks;
    Values m_served;
};

} // namespace

SchedulerInfo
OpportunisticInfo()
{
    return {
        "opportunistic",
        "the largest current rate plus an offset, learnt so that the floors hold",
        Make<Opportunistic>,
        SEES_CHANNEL,
        {{"step", "the offset per slot of debt, as a fraction of the peak rate", 0.01, 1e-6, 1}}};
}

} // namespace fairsched
