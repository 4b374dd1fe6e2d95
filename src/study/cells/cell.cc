// SPDX-License-Identifier: GPL-2.0-only

#include "study/cells/cell.h"

#include "fairsched/schedulers/scheduler-table.h"
#include "fairsched/station/station.h"

namespace fairsched
{
namespace
{

void
Populate(Station& station, int ueCount)
{
    for (int id = 1; id <= ueCount; ++id)
    {
        station.Join(id);
    }
    station.Prepare();
}

} // namespace

bool
Cell::SeesChannel(const std::string& scheduler) const
{
    return ParseScheduler(scheduler).info->Has(SEES_CHANNEL);
}

bool
Cell::ServesOneUeAtATime() const
{
    return true;
}

std::optional<int>
Cell::CountUes() const
{
    return std::nullopt;
}

std::vector<std::string>
Cell::Notes(const RunPlan& plan) const
{
    return {};
}

void
CheckOnChannel(const RunPlan& plan, Channel& channel, int ueCount)
{
    CheckFloorPolicy(plan.station.floors, ueCount);
    ResultSink nowhere;
    Station station(plan.station, channel, nowhere);
    Populate(station, ueCount);
}

void
RunOnChannel(const RunPlan& plan, Channel& channel, int ueCount, ResultSink& sink)
{
    Station station(plan.station, channel, sink);
    Populate(station, ueCount);
    station.ServeUntil(plan.slots);
    sink.OnRun(station.Finish());
}

} // namespace fairsched
