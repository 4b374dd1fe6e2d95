// SPDX-License-Identifier: GPL-2.0-only

#include "cli/progress-bar.h"
#include "cli/run-summary.h"
#include "cli/study-options.h"

#include <fmt/core.h>

#include <iostream>

namespace fairsched
{
namespace
{

CampaignResult
RunWithProgress(const Study& study, const Arguments& arguments)
{
    const ProgressBar bar;
    CampaignOptions options;
    options.folder = arguments["out"].Text();
    options.overwrite = arguments.Has("overwrite");
    options.programs = Programs(arguments);
    options.onProgress = [&](const Progress& progress) { bar.Show(progress); };
    return RunCampaign(study, options);
}

void
Execute(const Arguments& arguments)
{
    const Study study = ReadStudy(arguments);
    auto [progress, statistics] = RunWithProgress(study, arguments);
    const std::string& folder = arguments["out"].Text();
    std::cout << fmt::format(
        "{}: {} run{}{}\n",
        study.name,
        progress.done,
        progress.done == 1 ? "" : "s",
        progress.kept == 0 ? "" : fmt::format(", of which {} had been done before", progress.kept));
    if (study.shard.count > 1)
    {
        std::cout << fmt::format("Shard {}/{} is in {}. `fairsched merge` joins the shards.\n",
                                 study.shard.index,
                                 study.shard.count,
                                 folder);
        return;
    }
    PresentResults(folder, std::move(statistics));
}

} // namespace

Command
RunCommand()
{
    return {
        "run",
        "[CONFIG.ini] [--section.key=value ...] --out DIR [--overwrite]",
        "Simulate a study, and write its CSV files and report",
        "Simulates each scheduler at each point of a study, and writes CSV files and a report. "
        "Keys on the command line override the INI file, and one with no value takes the "
        "file's away. Run again with the same folder, it does only the runs that are missing.\n\n"
        "  fairsched run --cell.ues=5 --floors.rule=equal --out results/five\n"
        "  fairsched run configs/compare.ini --run.runs=50 --out results/compare\n"
        "  fairsched run --sweep.run.delta='0.1|0.01' --out results/delta",
        {OUT_OPTION, OVERWRITE_OPTION, PLUGIN_OPTION, SCRIPT_OPTION},
        Execute,
        0,
        1,
        true};
}

} // namespace fairsched
