// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/results/result-writer.h"

#include "fairsched/results/columns.h"
#include "fairsched/results/format.h"

namespace fairsched
{
namespace
{

const Extras NO_EXTRAS;

template <typename Columns, typename Result>
void
WriteRow(TableWriter& table,
         std::string_view label,
         const Columns& columns,
         const Result& result,
         CellId cell,
         const Extras& extras = NO_EXTRAS)
{
    std::apply([&](auto... column) { table.Row(label, cell, extras, result.*column.second...); },
               columns);
}

} // namespace

ResultWriter::ResultWriter(const std::filesystem::path& folder,
                           const std::vector<std::string>& sweptKeys)
    : m_folder(folder),
      m_slotsHeader(FixedHeader(SLOTS_FILE, sweptKeys)),
      m_windows(folder / WINDOWS_FILE, FixedHeader(WINDOWS_FILE, sweptKeys)),
      m_answers(folder / ANSWERS_FILE, FixedHeader(ANSWERS_FILE, sweptKeys)),
      m_ues(folder / UES_FILE, FixedHeader(UES_FILE, sweptKeys)),
      m_runs(folder / RUNS_FILE, FixedHeader(RUNS_FILE, sweptKeys))
{
}

void
ResultWriter::BeginRun(const std::string& groupPrefix, std::uint64_t run)
{
    m_label = groupPrefix + std::to_string(run);
}

void
ResultWriter::OnSlot(const SlotResult& slot)
{
    if (!m_slots)
    {
        m_slots.emplace(m_folder / SLOTS_FILE, m_slotsHeader);
    }
    WriteRow(*m_slots, m_label, SLOT_COLUMNS, slot, slot.cell);
}

void
ResultWriter::OnWindow(const WindowResult& window)
{
    for (const auto& [ue, share, mbps] : window.ues)
    {
        const WindowRow row{window.cell, window.slot, ue, share, mbps, window.floorViolation};
        WriteRow(m_windows, m_label, WINDOW_COLUMNS, row, row.cell, window.extras);
    }
}

void
ResultWriter::OnAnswer(const AnswerResult& answer)
{
    WriteRow(m_answers, m_label, ANSWER_COLUMNS, answer, answer.cell);
}

void
ResultWriter::OnRun(const RunResult& run)
{
    for (const UeResult& ue : run.ues)
    {
        WriteRow(m_ues, m_label, UE_COLUMNS, ue, run.cell, ue.extras);
    }
    WriteRow(m_runs, m_label, RUN_COLUMNS, run, run.cell, run.extras);
    for (TableWriter* table : Tables())
    {
        table->Flush();
    }
}

void
ResultWriter::Close()
{
    for (TableWriter* table : Tables())
    {
        table->Close();
    }
}

std::vector<std::uintmax_t>
ResultWriter::FileSizes() const
{
    return {m_slots ? m_slots->Size() : 0,
            m_windows.Size(),
            m_answers.Size(),
            m_ues.Size(),
            m_runs.Size()};
}

std::vector<TableWriter*>
ResultWriter::Tables()
{
    if (m_slots)
    {
        return {&*m_slots, &m_windows, &m_answers, &m_ues, &m_runs};
    }
    return {&m_windows, &m_answers, &m_ues, &m_runs};
}

} // namespace fairsched
