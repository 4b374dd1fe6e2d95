// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/plan/study.h"

#include <filesystem>

namespace fairsched
{

struct SlurmOptions
{
    std::filesystem::path folder;
    bool overwrite = false;
    int shards = 1;
    std::string fairsched; ///< The program's path, which must be the same on every node.
    std::vector<std::string> programs;      ///< As in CampaignOptions.
    std::vector<std::string> runOptions;    ///< Those that name the programs, as "--plugin=a.so".
    std::vector<std::string> sbatchOptions; ///< For both jobs, as "time=2:00:00".
    bool wait = false;
};

struct SlurmJobs
{
    std::string array;
    std::string merge;
    std::filesystem::path folder; ///< Has the jobs' scripts, their logs and the shards.
};

/// Submits the study as a job array with a shard for each task, and a job that merges them after.
/// Throws InputError for whatever the jobs would refuse, and for what sbatch refuses.
SlurmJobs SubmitToSlurm(const Study& study, const SlurmOptions& options);

} // namespace fairsched
