// SPDX-License-Identifier: GPL-2.0-only

#include "study/statistics/tallies.h"

#include <algorithm>

namespace fairsched
{
namespace
{

constexpr std::int64_t MAX_STEPS = 1000;

} // namespace

WindowTally::WindowTally(ResultReader& windows, SlotCount longestRun)
    : m_windows(windows),
      m_longestRun(longestRun),
      m_cellColumn(windows.Column("cell")),
      m_slotColumn(windows.Column("slot")),
      m_throughputColumn(windows.Column("throughput_mbps")),
      m_columns(FigureColumns(windows))
{
    // A share belongs to one UE. Throughput is summed, and the rest is the same in a window's rows.
    m_columns.erase(std::remove(m_columns.begin(), m_columns.end(), windows.Column("share")),
                    m_columns.end());
}

void
WindowTally::AddRun(const RunId& id)
{
    std::map<std::optional<double>, Position> positions;
    std::size_t steps = 0;
    for (m_windows.SkipTo(id); m_windows.At(id);)
    {
        steps = std::max(steps, 1 + AddWindow(id, positions[m_windows.Optional(m_cellColumn)]));
    }
    for (std::size_t step = 0; step < steps; ++step)
    {
        for (RunMean& figure : m_steps[step].figures)
        {
            figure.EndRun();
        }
    }
}

std::size_t
WindowTally::AddWindow(const RunId& id, Position& position)
{
    const auto slot = static_cast<SlotCount>(m_windows.Number(m_slotColumn));
    if (slot <= position.slot || slot > MAX_SLOTS)
    {
        throw m_windows.Error("a run's windows must be in the order of their slots");
    }
    if (position.windows == 0)
    {
        position.windowsPerStep = 1 + (m_longestRun - 1) / (slot * MAX_STEPS);
    }
    const std::size_t index = position.windows++ / position.windowsPerStep;
    const auto length = static_cast<double>(slot - position.slot);
    position.slot = slot;
    if (index == m_steps.size())
    {
        m_steps.push_back({slot, std::vector<RunMean>(m_columns.size())});
    }
    Step& step = m_steps[index];
    step.slot = std::max(step.slot, slot);

    RunMean* throughput = nullptr;
    for (std::size_t i = 0; i < m_columns.size(); ++i)
    {
        if (m_columns[i] == m_throughputColumn)
        {
            throughput = &step.figures[i];
        }
        else
        {
            step.figures[i].Add(m_windows.Optional(m_columns[i]), length);
        }
    }
    const std::string slotText(m_windows.Text(m_slotColumn));
    const std::string cellText(m_windows.Text(m_cellColumn));
    double totalMbps = 0;
    do
    {
        totalMbps += m_windows.Number(m_throughputColumn);
        m_windows.Next();
    } while (m_windows.At(id) && m_windows.Text(m_slotColumn) == slotText &&
             m_windows.Text(m_cellColumn) == cellText);
    throughput->Add(totalMbps, length);
    return index;
}

void
WindowTally::Fill(SchedulerStatistics& statistics) const
{
    statistics.windows.reserve(m_steps.size());
    for (const Step& step : m_steps)
    {
        WindowStatistics& window = statistics.windows.emplace_back();
        window.slot = step.slot;
        for (std::size_t i = 0; i < m_columns.size(); ++i)
        {
            window.metrics.Add(m_windows.Columns()[m_columns[i]], step.figures[i].Mean());
        }
    }
}

} // namespace fairsched
