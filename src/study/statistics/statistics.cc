// SPDX-License-Identifier: GPL-2.0-only

#include "study/statistics/statistics.h"

#include "fairsched/results/format.h"
#include "study/statistics/tallies.h"

namespace fairsched
{
namespace
{

/// A folder's files, which are read side by side.
struct Tables
{
    ResultReader runs;
    ResultReader answers;
    ResultReader ues;
    ResultReader windows;
};

/// Reads the runs of the scheduler and point that `id` names.
RunTally
ReadScheduler(Tables& tables, RunId id, SchedulerStatistics& statistics)
{
    RunTally runs(tables.runs, tables.answers);
    while (!tables.runs.AtEnd() && tables.runs.Id().point == id.point &&
           tables.runs.Id().scheduler == id.scheduler)
    {
        id = tables.runs.Id();
        runs.AddRun(id);
    }
    UeTally ues(tables.ues);
    WindowTally windows(tables.windows, runs.LongestRun());
    for (const std::int64_t run : runs.RunNumbers())
    {
        id.run = run;
        tables.ues.SkipTo(id);
        ues.AddRun(id);
        windows.AddRun(id);
    }
    runs.Fill(statistics);
    ues.Fill(statistics);
    windows.Fill(statistics);
    return runs;
}

void
ReadPoint(Tables& tables, int index, PointStatistics& point)
{
    std::vector<RunTally> tallies;
    for (SchedulerStatistics& scheduler : point.schedulers)
    {
        const int earlier = static_cast<int>(tallies.size());
        tallies.push_back(ReadScheduler(tables, {index, earlier}, scheduler));
        for (int baseline = 0; baseline < earlier; ++baseline)
        {
            point.differences.push_back({scheduler.scheduler,
                                         point.schedulers[baseline].scheduler,
                                         tallies.back().Less(tallies[baseline])});
        }
    }
}

} // namespace

Statistics
ReadStatistics(const std::filesystem::path& folder)
{
    Statistics statistics = ReadDescription(folder);
    Tables tables{{folder / RUNS_FILE, statistics},
                  {folder / ANSWERS_FILE, statistics},
                  {folder / UES_FILE, statistics},
                  {folder / WINDOWS_FILE, statistics}};
    if (!statistics.campaign && tables.runs.AtEnd())
    {
        throw InputError("'", folder.string(), "' has no run: its script did not reach its end");
    }
    for (std::size_t point = 0; point < statistics.points.size(); ++point)
    {
        ReadPoint(tables, static_cast<int>(point), statistics.points[point]);
    }
    return statistics;
}

} // namespace fairsched
