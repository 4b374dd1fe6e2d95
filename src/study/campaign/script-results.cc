// SPDX-License-Identifier: GPL-2.0-only

#include "study/campaign/script-results.h"

#include "fairsched/results/format.h"
#include "study/statistics/result-reader.h"

namespace fairsched
{
namespace
{

/// A file's rows, with their cells by name and in the types of the results.
class Rows : public ResultReader
{
  public:
    Rows(const std::filesystem::path& folder, const char* file, const Statistics& study)
        : ResultReader(folder / file, study),
          m_fixedColumns(FixedColumnCount(file))
    {
    }

    /// Sets the field from the current row.
    template <typename Field>
    void Read(std::string_view column, Field& field)
    {
        field = static_cast<Field>(Number(Column(column)));
    }

    template <typename Field>
    void Read(std::string_view column, std::optional<Field>& field)
    {
        const auto value = Optional(Column(column));
        field = value ? std::optional(static_cast<Field>(*value)) : std::nullopt;
    }

    Extras ReadExtras()
    {
        Extras extras;
        for (std::size_t column = m_fixedColumns; column < Columns().size(); ++column)
        {
            if (Columns()[column] != "cell")
            {
                extras.push_back({Columns()[column], Optional(column)});
            }
        }
        return extras;
    }

    bool IsAt(std::string_view column, std::optional<double> value)
    {
        return !AtEnd() && Optional(Column(column)) == value;
    }

  private:
    std::size_t m_fixedColumns;
};

void
ReplaySlots(Rows rows, ResultSink& sink)
{
    for (SlotResult slot; !rows.AtEnd(); rows.Next())
    {
        rows.Read("cell", slot.cell);
        rows.Read("slot", slot.slot);
        rows.Read("ue", slot.ue);
        rows.Read("rate_mbps", slot.rateMbps);
        sink.OnSlot(slot);
    }
}

void
ReplayWindows(Rows rows, ResultSink& sink)
{
    while (!rows.AtEnd())
    {
        WindowResult window;
        rows.Read("cell", window.cell);
        rows.Read("slot", window.slot);
        rows.Read("floor_violation", window.floorViolation);
        window.extras = rows.ReadExtras();
        do
        {
            WindowResult::Row& ue = window.ues.emplace_back();
            rows.Read("ue", ue.ue);
            rows.Read("share", ue.share);
            rows.Read("throughput_mbps", ue.throughputMbps);
            rows.Next();
        } while (rows.IsAt("slot", window.slot) && rows.IsAt("cell", window.cell));
        sink.OnWindow(window);
    }
}

void
ReplayAnswers(Rows rows, ResultSink& sink)
{
    for (AnswerResult answer; !rows.AtEnd(); rows.Next())
    {
        rows.Read("cell", answer.cell);
        rows.Read("slot", answer.slot);
        rows.Read("answer", answer.answer);
        rows.Read("correct", answer.correct);
        rows.Read("floor_violation", answer.floorViolation);
        sink.OnAnswer(answer);
    }
}

UeResult
ReadUe(Rows& rows)
{
    UeResult ue;
    rows.Read("ue", ue.ue);
    rows.Read("slots", ue.slots);
    rows.Read("share", ue.share);
    rows.Read("floor", ue.floor);
    rows.Read("throughput_mbps", ue.throughputMbps);
    rows.Read("rate_mbps", ue.rateMbps);
    rows.Read("servable_slots", ue.servableSlots);
    rows.Read("longest_wait_slots", ue.longestWaitSlots);
    rows.Read("true_mean_mbps", ue.trueMeanMbps);
    rows.Read("optimal_share", ue.optimalShare);
    ue.extras = rows.ReadExtras();
    return ue;
}

RunResult
ReadRun(Rows& rows)
{
    RunResult run;
    rows.Read("cell", run.cell);
    rows.Read("slots", run.slots);
    rows.Read("identified_slot", run.identifiedSlot);
    rows.Read("answer", run.answer);
    rows.Read("correct", run.correct);
    rows.Read("floor_violation", run.floorViolation);
    rows.Read("throughput_mbps", run.throughputMbps);
    rows.Read("jain_throughput", run.jainThroughput);
    rows.Read("jain_slots", run.jainSlots);
    rows.Read("throughput_p5_mbps", run.throughputP5Mbps);
    rows.Read("longest_wait_slots", run.longestWaitSlots);
    rows.Read("withdrawals", run.withdrawals);
    rows.Read("leader", run.leader);
    rows.Read("lower_bound_slots", run.lowerBoundSlots);
    rows.Read("price_of_fairness", run.priceOfFairness);
    run.note = rows.Text(rows.Column("note"));
    run.extras = rows.ReadExtras();
    return run;
}

} // namespace

void
ReplayResults(const std::filesystem::path& folder, ResultSink& sink)
{
    const Statistics study = ReadDescription(folder);
    if (std::filesystem::exists(folder / SLOTS_FILE))
    {
        ReplaySlots({folder, SLOTS_FILE, study}, sink);
    }
    ReplayWindows({folder, WINDOWS_FILE, study}, sink);
    ReplayAnswers({folder, ANSWERS_FILE, study}, sink);
    Rows ues(folder, UES_FILE, study);
    for (Rows runs(folder, RUNS_FILE, study); !runs.AtEnd(); runs.Next())
    {
        RunResult run = ReadRun(runs);
        for (; ues.IsAt("cell", run.cell); ues.Next())
        {
            run.ues.push_back(ReadUe(ues));
        }
        sink.OnRun(run);
    }
}

} // namespace fairsched
