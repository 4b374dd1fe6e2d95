// SPDX-License-Identifier: GPL-2.0-only

#include "study/campaign/script-results.h"

#include "fairsched/results/columns.h"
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

    /// The current row, without its extras.
    template <typename Result, typename Tuple>
    Result Read(const Tuple& columns)
    {
        Result result;
        std::apply([&](auto... column) { (Set(result.*column.second, Column(column.first)), ...); },
                   columns);
        if constexpr (!std::is_same_v<Result, UeResult>)
        {
            Set(result.cell, Column("cell"));
        }
        return result;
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
    template <typename Field>
    void Set(Field& field, std::size_t column)
    {
        field = static_cast<Field>(Number(column));
    }

    template <typename Field>
    void Set(std::optional<Field>& field, std::size_t column)
    {
        const auto value = Optional(column);
        field = value ? std::optional(static_cast<Field>(*value)) : std::nullopt;
    }

    void Set(std::string& field, std::size_t column)
    {
        field = Text(column);
    }

    std::size_t m_fixedColumns;
};

WindowResult
ReadWindow(Rows& rows)
{
    const auto first = rows.Read<WindowRow>(WINDOW_COLUMNS);
    WindowResult window{first.cell, first.slot, first.floorViolation, {}, rows.ReadExtras()};
    for (; rows.IsAt("slot", window.slot) && rows.IsAt("cell", window.cell); rows.Next())
    {
        const auto row = rows.Read<WindowRow>(WINDOW_COLUMNS);
        window.ues.push_back({row.ue, row.share, row.throughputMbps});
    }
    return window;
}

RunResult
ReadRun(Rows& runs, Rows& ues)
{
    auto run = runs.Read<RunResult>(RUN_COLUMNS);
    run.extras = runs.ReadExtras();
    for (; ues.IsAt("cell", run.cell); ues.Next())
    {
        run.ues.emplace_back(ues.Read<UeResult>(UE_COLUMNS)).extras = ues.ReadExtras();
    }
    return run;
}

} // namespace

void
ReplayResults(const std::filesystem::path& folder, ResultSink& sink)
{
    const Statistics study = ReadDescription(folder);
    if (std::filesystem::exists(folder / SLOTS_FILE))
    {
        for (Rows slots(folder, SLOTS_FILE, study); !slots.AtEnd(); slots.Next())
        {
            sink.OnSlot(slots.Read<SlotResult>(SLOT_COLUMNS));
        }
    }
    for (Rows windows(folder, WINDOWS_FILE, study); !windows.AtEnd();)
    {
        sink.OnWindow(ReadWindow(windows));
    }
    for (Rows answers(folder, ANSWERS_FILE, study); !answers.AtEnd(); answers.Next())
    {
        sink.OnAnswer(answers.Read<AnswerResult>(ANSWER_COLUMNS));
    }
    Rows ues(folder, UES_FILE, study);
    for (Rows runs(folder, RUNS_FILE, study); !runs.AtEnd(); runs.Next())
    {
        sink.OnRun(ReadRun(runs, ues));
    }
}

} // namespace fairsched
