// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/plan/study.h"
#include "study/statistics/statistics.h"

#include <functional>

namespace fairsched
{

/// Counts of runs, over all schedulers and points.
struct Progress
{
    std::int64_t kept = 0; ///< Found finished in the folder.
    std::int64_t done = 0; ///< Those, and the ones finished since.
    std::int64_t total = 0;
    double underWay = 0; ///< The finished fractions of the runs that are being made.
};

struct CampaignOptions
{
    std::filesystem::path folder;
    bool overwrite = false; ///< Start afresh, whatever results the folder has.

    /// Plug-ins and scripts. Runs made with other builds of them are not kept.
    std::vector<std::string> programs;

    /// Called at the start, about ten times a second, and when the last run is done.
    std::function<void(const Progress&)> onProgress;
};

struct CampaignResult
{
    Progress progress;
    Statistics statistics;
};

/// Does the runs of the study's shard that the folder lacks, in study.jobs processes, and writes
/// the CSV files, summary.json and config.ini. However it ends, the finished runs are kept.
/// Throws InputError if the folder holds something else, or if a run does.
CampaignResult RunCampaign(const Study& study, const CampaignOptions& options);

} // namespace fairsched
