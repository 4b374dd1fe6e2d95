// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/results/result-writer.h"

#include "fairsched/results/format.h"

namespace fairsched
{
namespace
{

const Extras NO_EXTRAS;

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
    m_slots->Row(m_label, slot.cell, NO_EXTRAS, slot.slot, slot.ue, slot.rateMbps);
}

void
ResultWriter::OnWindow(const WindowResult& window)
{
    for (const WindowResult::Row& row : window.ues)
    {
        m_windows.Row(m_label,
                      window.cell,
                      window.extras,
                      window.slot,
                      row.ue,
                      row.share,
                      row.throughputMbps,
                      window.floorViolation);
    }
}

void
ResultWriter::OnAnswer(const AnswerResult& answer)
{
    m_answers.Row(m_label,
                  answer.cell,
                  NO_EXTRAS,
                  answer.slot,
                  answer.answer,
                  answer.correct,
                  answer.floorViolation);
}

void
ResultWriter::OnRun(const RunResult& run)
{
    for (const UeResult& ue : run.ues)
    {
        m_ues.Row(m_label,
                  run.cell,
                  ue.extras,
                  ue.ue,
                  ue.slots,
                  ue.share,
                  ue.floor,
                  ue.throughputMbps,
                  ue.rateMbps,
                  ue.servableSlots,
                  ue.longestWaitSlots,
                  ue.trueMeanMbps,
                  ue.optimalShare);
    }
    m_runs.Row(m_label,
               run.cell,
               run.extras,
               run.slots,
               run.identifiedSlot,
               run.answer,
               run.correct,
               run.floorViolation,
               run.throughputMbps,
               run.jainThroughput,
               run.jainSlots,
               run.throughputP5Mbps,
               run.longestWaitSlots,
               run.withdrawals,
               run.leader,
               run.lowerBoundSlots,
               run.priceOfFairness,
               run.note);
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
