// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/random.h"
#include "fairsched/floors/entitlements.h"
#include "fairsched/floors/tournament.h"

namespace fairsched
{

/// Keeps floors in every run. A UE is due when it would otherwise end this slot behind its floor,
/// and of those that are due, the one that would soonest be a whole slot behind goes first. That is
/// earliest deadline first, so with fixed floors each UE has had ⌊floor·t⌋ of the first t slots,
/// provided that everything else uses only the slots in which nobody is due.
class DeadlineFloors
{
  public:
    explicit DeadlineFloors(const Roster& roster);

    /// From now on UEs fall due early by a random part of their period, and ties are broken at
    /// random. The deadlines stand, but no UE is served in step with a periodic channel.
    void Dither(std::uint64_t seed);

    /// These floors hold from now on. Call it too when UEs have joined or left.
    void Change(const Values& floors);

    /// A better estimate of the floors of the last Change, which holds for the slots since then.
    void Revise(const Values& floors);

    /// Call it when the roster has changed whether this UE can be served.
    void OnServable(Ue ue);

    /// The UE that must have this slot; nothing if the slot is free.
    std::optional<Ue> Due();

    /// Records that the UE had this fraction of the current slot, for whatever reason.
    void Charge(Ue ue, double airtime);

    /// Whether every UE that can be served has had all that it is owed.
    bool AllMet() const;

    const Values& Floors() const
    {
        return m_entitlements.Floors();
    }

  private:
    struct Account
    {
        double served = 0;
        double period = 0; ///< Slots per floor slot.
        SlotCount deadline = 0;
        std::uint32_t tieBreak = 0;
        SlotCount backloggedFrom = 0;
    };

    bool IsBacklogged(Ue ue) const;
    void Replan();
    void Plan(Ue ue);
    void LimitSurplus(Ue ue);

    const Roster& m_roster;
    Entitlements m_entitlements;
    std::vector<Account> m_accounts;
    std::optional<Random> m_dither;
    Tournament m_waiting; ///< By the slot in which each falls due.
    Tournament m_due;     ///< By deadline.
    bool m_revised = false;
};

} // namespace fairsched
