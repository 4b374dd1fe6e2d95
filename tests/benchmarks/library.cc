// SPDX-License-Identifier: GPL-2.0-only

#include "benchmarks/benchmark.h"
#include "fairsched/metrics/fairness.h"
#include "fairsched/schedulers/scheduler-table.h"
#include "support/channels.h"

#include <chrono>
#include <ctime>

namespace fairsched
{
namespace
{

Measurement
Measure(const std::string& scheduler, const std::string& floorRule, int ueCount)
{
    StationOptions options;
    options.scheduler = scheduler;
    options.floors.rule = floorRule;
    options.stopping.delta = 1e-9;
    options.meter.windowSlots = MAX_SLOTS;
    const Values means = Values::NullaryExpr(ueCount, [ueCount](Eigen::Index ue) {
        return NearTieMbps(static_cast<int>(ue), ueCount);
    });
    GaussianChannel channel(means, Values::Ones(ueCount), 1);
    TestCell cell(options, channel, ueCount);
    // The first round of samples is cheaper than the rest.
    cell.station.ServeUntil(SlotCount{2} * ueCount);

    SlotCount slots = 0;
    const std::clock_t start = std::clock();
    while (std::clock() - start < CLOCKS_PER_SEC / 10)
    {
        slots += 1000 + slots / 8;
        cell.station.ServeUntil(SlotCount{2} * ueCount + slots);
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

    // A whole slot is timed, since the stopping rule's work is part of deciding.
    Values durations(std::clamp<SlotCount>(slots, 5000, 200'000));
    for (double& duration : durations)
    {
        const auto before = std::chrono::steady_clock::now();
        cell.station.ServeSlot();
        duration = std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count();
    }
    return {seconds / static_cast<double>(slots), Quantile(durations, 0.999), {}};
}

} // namespace

std::vector<Benchmark>
LibraryBenchmarks()
{
    std::vector<Benchmark> benchmarks;
    const auto add = [&](const std::string& scheduler, const std::string& floorRule, int ueCount) {
        benchmarks.push_back({"library", scheduler + ", gaussian, " + floorRule, ueCount, [=] {
                                  return Measure(scheduler, floorRule, ueCount);
                              }});
    };
    for (const char* floorRule : {"none", "equal", "inverse-gap"})
    {
        for (const int ueCount : {2, 10, 100, 1000, 10'000})
        {
            add("ftas-plus", floorRule, ueCount);
        }
    }
    for (const SchedulerInfo& info : Schedulers())
    {
        for (const int ueCount : {10, 1000})
        {
            if (info.name != "ftas-plus")
            {
                add(info.name, "equal", ueCount);
            }
        }
    }
    return benchmarks;
}

} // namespace fairsched
