// SPDX-License-Identifier: GPL-2.0-only

#include "study/statistics/tallies.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace fairsched
{
namespace
{

/// Notes that hold a figure can differ in every run.
constexpr std::size_t MAX_NOTES = 10;

constexpr std::size_t PLAIN_HISTORIES = 20;

} // namespace

RunTally::RunTally(ResultReader& runs, ResultReader& answers)
    : m_runs(runs),
      m_answers(answers),
      m_columns(FigureColumns(runs)),
      m_figures(m_columns.size())
{
}

void
RunTally::AddRun(const RunId& id)
{
    for (; m_runs.At(id); m_runs.Next())
    {
        AddRow();
    }
    AddAnswers(id);
    m_runNumbers.push_back(id.run);
    for (RunMean& figure : m_figures)
    {
        m_values.push_back(figure.EndRun().value_or(NAN));
    }
    m_slotsOverBound.EndRun();
    m_identifiedAtLeast.EndRun();
    m_violationAtAnswer.EndRun();
}

void
RunTally::AddRow()
{
    const auto value = [&](std::string_view name) { return m_runs.Optional(m_runs.Column(name)); };
    for (std::size_t i = 0; i < m_columns.size(); ++i)
    {
        m_figures[i].Add(m_runs.Optional(m_columns[i]));
    }
    if (++m_rows == 1)
    {
        m_firstAudit = AuditColumns(m_runs);
    }
    const double slots = m_runs.Number(m_runs.Column("slots"));
    m_longestRun = std::max(m_longestRun, static_cast<SlotCount>(slots));
    if (const auto leader = value("leader"))
    {
        ++m_leaders[static_cast<UeId>(*leader)];
    }
    if (const auto answer = value("answer"))
    {
        ++m_firstAnswers[static_cast<UeId>(*answer)];
    }
    const auto identified = value("identified_slot");
    m_identifiedAtLeast.Add(identified.value_or(slots));
    if (identified)
    {
        m_answerSlots.Add(*identified);
        m_right += value("correct") == 1 ? 1 : 0;
        m_wrong += value("correct") == 0 ? 1 : 0;
        m_withdrawn += value("withdrawals") > 0 ? 1 : 0;
        if (const auto bound = value("lower_bound_slots"); bound > 0)
        {
            m_slotsOverBound.Add(*identified / *bound);
        }
    }
    if (const std::string note(m_runs.Text(m_runs.Column("note"))); !note.empty())
    {
        const bool fits = m_notes.size() < MAX_NOTES || m_notes.count(note) > 0;
        ++m_notes[fits ? note : "See runs.csv for further notes."];
    }
}

void
RunTally::AddAnswers(const RunId& id)
{
    const auto value = [&](std::string_view name) {
        return m_answers.Optional(m_answers.Column(name));
    };
    AnswerHistory history{id.run};
    bool eventful = false;
    std::set<CellId> cells;
    for (m_answers.SkipTo(id); m_answers.At(id); m_answers.Next())
    {
        const AnswerResult event{CellId(value("cell")),
                                 static_cast<SlotCount>(m_answers.Number(m_answers.Column("slot"))),
                                 std::optional<UeId>(value("answer")),
                                 value("correct") ? std::optional(value("correct") == 1)
                                                  : std::nullopt};
        if (cells.insert(event.cell).second)
        {
            m_violationAtAnswer.Add(value("floor_violation"));
        }
        eventful = eventful || !event.answer || event.correct == false;
        history.events.push_back(event);
    }
    if (!history.events.empty() && m_histories.size() < (eventful ? 2 : 1) * PLAIN_HISTORIES)
    {
        m_histories.push_back(history);
    }
}

void
RunTally::Fill(SchedulerStatistics& statistics) const
{
    statistics.runs = static_cast<std::int64_t>(m_runNumbers.size());
    Estimates& metrics = statistics.metrics;
    for (std::size_t i = 0; i < m_columns.size(); ++i)
    {
        metrics.Add(m_runs.Columns()[m_columns[i]], m_figures[i].Mean());
    }
    const std::int64_t answers = m_answerSlots.Count();
    const std::int64_t unanswered = m_rows - answers;
    metrics.Add("answer_rate", Proportion(answers, m_rows));
    metrics.Add("withdrawal_rate", Proportion(m_withdrawn, answers));
    metrics.Add("slots_over_bound", m_slotsOverBound.Mean());
    metrics.Add("violation_at_answer", m_violationAtAnswer.Mean());
    if (m_right + m_wrong > 0)
    {
        metrics.Add("error_rate", Proportion(m_wrong, m_right + m_wrong + unanswered));
    }
    if (answers > 0 && unanswered > 0)
    {
        metrics.Add("identified_slot_at_least", m_identifiedAtLeast.Mean());
    }
    statistics.histories = m_histories;
    statistics.firstAudit.extras = m_firstAudit;
    statistics.answers = m_firstAnswers;
    statistics.leaders = m_leaders;
    statistics.answerCdf = m_answerSlots.Cdf(m_rows);
    for (const auto& [text, runs] : m_notes)
    {
        statistics.notes.push_back({text, runs});
    }
}

Estimates
RunTally::Less(const RunTally& baseline) const
{
    const std::size_t width = m_columns.size();
    std::vector<Sample> differences(width);
    const auto& others = baseline.m_runNumbers;
    std::size_t other = 0;
    for (std::size_t own = 0; own < m_runNumbers.size(); ++own)
    {
        while (other < others.size() && others[other] < m_runNumbers[own])
        {
            ++other;
        }
        if (other == others.size() || others[other] != m_runNumbers[own])
        {
            continue;
        }
        for (std::size_t i = 0; i < width; ++i)
        {
            const double step = m_values[own * width + i] - baseline.m_values[other * width + i];
            if (!std::isnan(step))
            {
                differences[i].Add(step);
            }
        }
    }
    Estimates estimates;
    for (std::size_t i = 0; i < width; ++i)
    {
        estimates.Add(m_runs.Columns()[m_columns[i]], differences[i].Mean());
    }
    return estimates;
}

} // namespace fairsched
