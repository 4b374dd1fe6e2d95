// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/floors/deadline-floors.h"

namespace fairsched
{
namespace
{

/// Absorbs rounding, so that a floor of 0.1 owes exactly 3 of 30 slots.
constexpr double SLACK_SLOTS = 1e-7;

/// For how many slots a UE's past surplus can stand in for its floor, and so keep it waiting. Some
/// memory lets a search spend floor slots early, when it needs them. One that dithers has no use
/// for that, since it samples at random.
constexpr double SURPLUS_MEMORY_SLOTS = 256;

/// After this long with data, a short wait no longer shows as a UE's delay.
constexpr SlotCount BACKLOG_SLOTS = 256;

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
DeadlineFloors::Dither(std::uint64_t seed)
{
    m_dither.emplace(seed);
}

void
DeadlineFloors::Change(const Values& floors)
{
    m_entitlements.Change(floors);
    m_accounts.resize(m_roster.Size());
    for (const Ue ue : m_roster.Present())
    {
        LimitSurplus(ue);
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
    m_accounts[ue].backloggedFrom = m_roster.Now() + BACKLOG_SLOTS;
    LimitSurplus(ue);
    Plan(ue);
}

std::optional<Ue>
DeadlineFloors::Due()
{
    while (m_waiting.HasOneBefore(m_roster.Now() + 1))
    {
        const Ue ue = m_waiting.Winner();
        m_waiting.Set(ue, Tournament::NEVER);
        m_due.Set(ue, m_accounts[ue].deadline, m_accounts[ue].tieBreak);
    }
    return m_due.HasOneBefore(Tournament::NEVER) ? std::optional(m_due.Winner()) : std::nullopt;
}

void
DeadlineFloors::Charge(Ue ue, double airtime)
{
    m_accounts[ue].served += airtime;
    if (Floors()[ue] == 0)
    {
        return;
    }
    // Under an estimated floor, today's surplus may turn out to have been owed.
    if (!m_revised)
    {
        LimitSurplus(ue);
    }
    Plan(ue);
}

bool
DeadlineFloors::AllMet() const
{
    const auto& ues = m_roster.Servable();
    return std::all_of(ues.begin(), ues.end(), [this](Ue ue) {
        return m_accounts[ue].served + SLACK_SLOTS >= m_entitlements.Owed(ue);
    });
}

bool
DeadlineFloors::IsBacklogged(Ue ue) const
{
    return m_roster.Now() >= m_accounts[ue].backloggedFrom;
}

void
DeadlineFloors::Replan()
{
    m_waiting.Reset(m_roster.Size());
    m_due.Reset(m_roster.Size());
    for (const Ue ue : m_roster.Present())
    {
        m_accounts[ue].period = 1 / std::max(Floors()[ue], 1e-100);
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
    Account& account = m_accounts[ue];
    const double coveredSlots = (account.served - m_entitlements.Owed(ue)) * account.period;
    double leadSlots = 0;
    if (m_dither && IsBacklogged(ue))
    {
        leadSlots = m_dither->Uniform() * account.period;
        account.tieBreak = static_cast<std::uint32_t>(m_dither->Bits());
    }
    m_waiting.Set(ue, m_roster.Now() + WholeSlots(coveredSlots - leadSlots + SLACK_SLOTS));
    account.deadline = m_roster.Now() - WholeSlots(SLACK_SLOTS - coveredSlots - account.period);
}

void
DeadlineFloors::LimitSurplus(Ue ue)
{
    // Owed leaves out the current slot, so a UE that was merely due can be 1 + floor ahead, and a
    // slot more if it fell due early. Cutting into that would promise more than the floors.
    const double memory = m_dither ? 0 : Floors()[ue] * SURPLUS_MEMORY_SLOTS;
    const double limit = 1 + Floors()[ue] + (IsBacklogged(ue) ? 1 + memory : 0);
    const double excess = m_accounts[ue].served - m_entitlements.Owed(ue) - limit;
    if (excess > 0)
    {
        m_entitlements.Add(ue, excess);
    }
}

} // namespace fairsched
