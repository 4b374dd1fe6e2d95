// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/content/notes.h"

#include <fmt/format.h>

namespace fairsched::report
{

void
AddNotes(const Points& points, std::vector<Statement>& findings)
{
    constexpr std::size_t MOST_NOTES = 8;
    std::map<std::string, std::map<std::string, std::int64_t>> runsByNote;
    std::map<std::string, std::int64_t> runs;
    std::map<std::string, std::size_t> pointsByNote;
    for (const PointStatistics* point : points)
    {
        for (const std::string& note : point->notes)
        {
            runsByNote.try_emplace(note);
            ++pointsByNote[note];
        }
        for (const SchedulerStatistics& scheduler : point->schedulers)
        {
            runs[Label(scheduler)] += scheduler.runs;
            for (const Note& note : scheduler.notes)
            {
                runsByNote[note.text][Label(scheduler)] += note.runs;
            }
        }
    }
    std::size_t count = 0;
    for (const auto& [note, runsByScheduler] : runsByNote)
    {
        if (++count > MOST_NOTES)
        {
            findings.push_back(
                {"Note", fmt::format("summary.json has {} more.", runsByNote.size() - MOST_NOTES)});
            return;
        }
        std::vector<std::string> owners;
        for (const auto& [scheduler, some] : runsByScheduler)
        {
            owners.push_back(
                some >= runs[scheduler]
                    ? scheduler
                    : fmt::format("{} in {} of {} runs", scheduler, some, runs[scheduler]));
        }
        if (const std::size_t some = pointsByNote[note]; some > 0 && some < points.size())
        {
            owners = {fmt::format("At {} of {} points", some, points.size())};
        }
        findings.push_back({"Note", (owners.empty() ? "" : Listed(owners) + ": ") + note});
    }
}

} // namespace fairsched::report
