// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/statistics/distribution.h"
#include "study/statistics/figures.h"

// Each tally reads one scheduler's runs from one file. AddRun takes the rows of a run from the
// reader, and Fill gives the statistics their part.

namespace fairsched
{

/// For runs.csv and answers.csv.
class RunTally
{
  public:
    RunTally(ResultReader& runs, ResultReader& answers);
    void AddRun(const RunId& id);
    void Fill(SchedulerStatistics& statistics) const;

    /// This scheduler's figures less the baseline's, over the runs that both have.
    Estimates Less(const RunTally& baseline) const;

    const std::vector<std::int64_t>& RunNumbers() const
    {
        return m_runNumbers;
    }

    SlotCount LongestRun() const
    {
        return m_longestRun;
    }

  private:
    void AddRow();
    void AddAnswers(const RunId& id);

    ResultReader& m_runs;
    ResultReader& m_answers;
    std::vector<std::size_t> m_columns;
    std::vector<RunMean> m_figures; ///< One for each of m_columns.
    RunMean m_slotsOverBound;
    RunMean m_identifiedAtLeast;
    RunMean m_violationAtAnswer;

    std::vector<std::int64_t> m_runNumbers;
    std::vector<double> m_values; ///< Each run's m_figures, with NaN for none, to pair them.

    RunsByUe m_firstAnswers;
    RunsByUe m_leaders;
    std::int64_t m_rows = 0;
    std::int64_t m_right = 0;
    std::int64_t m_wrong = 0;
    std::int64_t m_withdrawn = 0;
    Distribution m_answerSlots;
    SlotCount m_longestRun = 0;
    std::map<std::string, std::int64_t> m_notes;
    std::vector<AnswerHistory> m_histories;
    Extras m_firstAudit;
};

/// For ues.csv.
class UeTally
{
  public:
    explicit UeTally(ResultReader& ues);
    void AddRun(const RunId& id);

    /// After RunTally's.
    void Fill(SchedulerStatistics& statistics) const;

  private:
    struct Totals
    {
        std::vector<Sample> figures; ///< One for each of m_columns.
        double slots = 0;
        double owedSlots = 0;
        double servableSlots = 0;
    };

    ResultReader& m_ues;
    std::vector<std::size_t> m_columns;
    std::map<std::pair<std::optional<std::uint32_t>, UeId>, Totals> m_totals;
    RunMean m_throughput;
    Distribution m_throughputs;
    std::vector<UeResult> m_firstAudit;
};

/// For windows.csv.
class WindowTally
{
  public:
    WindowTally(ResultReader& windows, SlotCount longestRun);
    void AddRun(const RunId& id);
    void Fill(SchedulerStatistics& statistics) const;

  private:
    struct Step
    {
        SlotCount slot = 0;
        std::vector<RunMean> figures; ///< One for each of m_columns.
    };

    /// How far a cell has come in the current run.
    struct Position
    {
        SlotCount slot = 0;
        std::int64_t windows = 0;
        std::int64_t windowsPerStep = 1;
    };

    /// Takes the rows of one window. Returns the index of its step.
    std::size_t AddWindow(const RunId& id, Position& position);

    ResultReader& m_windows;
    SlotCount m_longestRun;
    std::size_t m_cellColumn;
    std::size_t m_slotColumn;
    std::size_t m_throughputColumn;
    std::vector<std::size_t> m_columns;
    std::vector<Step> m_steps;
};

} // namespace fairsched
