// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/floors/deadline-floors.h"

namespace fairsched
{
namespace
{

/// Absorbs rounding, so that a floor of 0.1 owes exactly 3 of 30 slots.
constexpr double SLACK_SLOTS = 1e-7;

/// ⌊slots⌋, within the range of a Tournament.
SlotCount
WholeSlots(double slots)
{
    constexpr auto limit = static_cast<double>(2 * MAX_SLOTS);
    const double clamped = std::max(-limit, std::min(limit, slots));
    const auto truncated = static_cast<SlotCount>(clamped);
    return truncated - (clamped < static_cast<double>(truncated) ? 1 : 0);
}

} // namespace

DeadlineFloors::DeadlineFloors(const Roster& roster)
    : m_roster(roster),
      m_entitlements(roster)
{
}

void
DeadlineFloors::Change(const Values& floors)
{
    m_entitlements.Change(floors);
    Grow(m_served, m_roster.Size());
    m_deadlines.resize(m_roster.Size());
    for (const Ue ue : m_roster.Present())
    {
        LimitSurplus(ue, 1 + floors[ue] * SURPLUS_MEMORY_SLOTS);
    }
    m_revised = false;
    Replan();
}

void
DeadlineFloors::Revise(const Values& floors)
{
    m_entitlements.Revise(floors);
    m_revised = true;
    Replan();
}

void
DeadlineFloors::OnServable(Ue ue)
{
    // Slots from an earlier burst of traffic do not pay for this one.
    LimitSurplus(ue, 1);
    Plan(ue);
}

std::optional<Ue>
DeadlineFloors::Due()
{
    while (m_waiting.HasOneBefore(m_roster.Now() + 1))
    {
        const Ue ue = m_waiting.Winner();
        m_waiting.Set(ue, Tournament::NEVER);
        m_due.Set(ue, m_deadlines[ue]);
    }
    return m_due.HasOneBefore(Tournament::NEVER) ? std::optional(m_due.Winner()) : std::nullopt;
}

void
DeadlineFloors::Charge(Ue ue, double airtime)
{
    m_served[ue] += airtime;
    // Under an estimated floor, today's surplus may turn out to have been owed.
    if (!m_revised)
    {
        LimitSurplus(ue, 1 + Floors()[ue] * SURPLUS_MEMORY_SLOTS);
    }
    Plan(ue);
}

bool
DeadlineFloors::AllMet() const
{
    const auto& ues = m_roster.Servable();
    return std::all_of(ues.begin(), ues.end(), [this](Ue ue) {
        return m_served[ue] + SLACK_SLOTS >= m_entitlements.Owed(ue);
    });
}

void
DeadlineFloors::Replan()
{
    m_periods = Floors().max(1e-300).inverse();
    m_waiting.Reset(m_roster.Size());
    m_due.Reset(m_roster.Size());
    for (const Ue ue : m_roster.Servable())
    {
        Plan(ue);
    }
}

void
DeadlineFloors::Plan(Ue ue)
{
    m_due.Set(ue, Tournament::NEVER);
    if (!m_roster.CanServe(ue) || Floors()[ue] == 0)
    {
        m_waiting.Set(ue, Tournament::NEVER);
        return;
    }
    const double surplus = m_served[ue] - m_entitlements.Owed(ue);
    const double coveredSlots = surplus * m_periods[ue];
    m_waiting.Set(ue, m_roster.Now() + WholeSlots(coveredSlots + SLACK_SLOTS));
    m_deadlines[ue] = m_roster.Now() - WholeSlots(SLACK_SLOTS - coveredSlots - m_periods[ue]);
}

void
DeadlineFloors::LimitSurplus(Ue ue, double slots)
{
    m_entitlements.Add(ue, std::max(0.0, m_served[ue] - m_entitlements.Owed(ue) - slots));
}

} // namespace fairsched
