// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/welfare/run-auditor.h"

#include "fairsched/base/input-error.h"

namespace fairsched
{

void
CheckAuditedUes(int ueCount)
{
    if (ueCount > MAX_AUDITED_UES)
    {
        throw InputError("the cell has ", ueCount, " UEs; an audit takes at most ", MAX_AUDITED_UES);
    }
}

void
RunAuditor::Observe(const Slot& slot, Ue served)
{
    if (slot.roster.Size() > m_ratesMbps.size())
    {
        Admit(slot.roster);
    }
    slot.channel.RatesMbps(slot.Servable(), slot.roster.Now(), m_ratesMbps);
    Ue peaking = served;
    double highest = 0;
    for (const Ue ue : slot.Servable())
    {
        const double rateMbps = m_ratesMbps[ue];
        m_sums.inSlotsOf(ue, served) += rateMbps;
        m_sums.inBestSlotOf(ue, served) = std::max(m_sums.inBestSlotOf(ue, served), rateMbps);
        m_sums.means[ue] += rateMbps;
        m_servableSlots[ue] += 1;
        const double relative = m_sums.means[ue] > 0 ? rateMbps * m_servableSlots[ue] / m_sums.means[ue] : 0;
        peaking = relative > highest ? ue : peaking;
        highest = std::max(highest, relative);
    }
    for (const Ue ue : slot.Servable())
    {
        m_sums.inPeaksOf(ue, peaking) += m_ratesMbps[ue];
    }
    m_sums.shares[served] += 1;
}

Audit
RunAuditor::Finish(const AuditOptions& options) const
{
    const double slots = m_sums.shares.sum();
    if (slots == 0)
    {
        return {};
    }
    // Gaussian rates can sum to less than nothing, and then the UE would rather not transmit.
    Audit audit = AuditSlots({m_sums.inSlotsOf.cwiseMax(0) / slots,
                              m_sums.inBestSlotOf / slots,
                              m_sums.inPeaksOf.cwiseMax(0) / slots,
                              m_sums.shares / slots,
                              m_sums.means.array().max(0) / m_servableSlots.max(1)},
                             options);
    RenameUes(audit, [this](UeId row) { return m_ids[row - 1]; });
    return audit;
}

void
RunAuditor::Admit(const Roster& roster)
{
    const int ues = roster.Size();
    CheckAuditedUes(ues);
    for (auto index = static_cast<int>(m_ids.size()); index < ues; ++index)
    {
        m_ids.push_back(roster.Id(Ue{index}));
    }
    for (Matrix* table : {&m_sums.inSlotsOf, &m_sums.inBestSlotOf, &m_sums.inPeaksOf})
    {
        table->conservativeResizeLike(Matrix::Zero(ues, ues));
    }
    m_sums.shares.conservativeResizeLike(Vector::Zero(ues));
    m_sums.means.conservativeResizeLike(Vector::Zero(ues));
    Grow(m_servableSlots, ues);
    Grow(m_ratesMbps, ues);
}

} // namespace fairsched
