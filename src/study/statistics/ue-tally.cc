// SPDX-License-Identifier: GPL-2.0-only

#include "study/statistics/tallies.h"

namespace fairsched
{

UeTally::UeTally(ResultReader& ues)
    : m_ues(ues),
      m_columns(FigureColumns(ues))
{
}

void
UeTally::AddRun(const RunId& id)
{
    const std::size_t cellColumn = m_ues.Column("cell");
    const std::size_t ueColumn = m_ues.Column("ue");
    const std::size_t slotsColumn = m_ues.Column("slots");
    const std::size_t floorColumn = m_ues.Column("floor");
    const std::size_t servableColumn = m_ues.Column("servable_slots");
    const std::size_t throughputColumn = m_ues.Column("throughput_mbps");
    const bool isFirstRun = m_totals.empty();
    for (; m_ues.At(id); m_ues.Next())
    {
        const std::optional<std::uint32_t> cell(m_ues.Optional(cellColumn));
        Totals& totals = m_totals[{cell, static_cast<UeId>(m_ues.Number(ueColumn))}];
        totals.figures.resize(m_columns.size());
        for (std::size_t i = 0; i < m_columns.size(); ++i)
        {
            if (const auto value = m_ues.Optional(m_columns[i]))
            {
                totals.figures[i].Add(*value);
            }
        }
        if (const Extras audit = isFirstRun ? AuditColumns(m_ues) : Extras(); !audit.empty())
        {
            UeResult& row = m_firstAudit.emplace_back();
            row.ue = static_cast<UeId>(m_ues.Number(ueColumn));
            row.extras = audit;
        }
        const double servable = m_ues.Number(servableColumn);
        totals.slots += m_ues.Number(slotsColumn);
        totals.owedSlots += m_ues.Number(floorColumn) * servable;
        totals.servableSlots += servable;
        const double throughput = m_ues.Number(throughputColumn);
        m_throughput.Add(throughput);
        m_throughputs.Add(throughput);
    }
    m_throughput.EndRun();
}

void
UeTally::Fill(SchedulerStatistics& statistics) const
{
    if (m_totals.empty())
    {
        return;
    }
    const std::int64_t runs = statistics.runs;
    const double allSlots =
        Find(statistics.metrics, "slots").value().mean * static_cast<double>(runs);
    double violation = 0;
    statistics.ues.reserve(m_totals.size());
    for (const auto& [key, totals] : m_totals)
    {
        UeStatistics& ue = statistics.ues.emplace_back();
        std::tie(ue.cell, ue.ue) = key;
        for (std::size_t i = 0; i < m_columns.size(); ++i)
        {
            ue.metrics.Add(m_ues.Columns()[m_columns[i]], totals.figures[i].Mean());
        }
        if (allSlots > 0)
        {
            ue.metrics.Add("allocation", Estimate{runs, totals.slots / allSlots, std::nullopt});
            ue.metrics.Add("owed_allocation",
                           Estimate{runs, totals.owedSlots / allSlots, std::nullopt});
        }
        // A shortfall of a billionth is rounding.
        if (totals.slots < totals.owedSlots * (1 - 1e-9))
        {
            violation =
                std::max(violation, (totals.owedSlots - totals.slots) / totals.servableSlots);
        }
    }
    statistics.metrics.Add("allocation_violation", Estimate{runs, violation, std::nullopt});
    statistics.metrics.Add("ue_throughput_mbps", m_throughput.Mean());
    statistics.firstAudit.ues = m_firstAudit;
    statistics.throughputCdf = m_throughputs.Cdf(m_throughputs.Count());
}

} // namespace fairsched
