// SPDX-License-Identifier: GPL-2.0-only

#include "study/campaign/merge.h"

#include "cli/run-summary.h"
#include "cli/study-options.h"

#include <iostream>

namespace fairsched
{
namespace
{

void
Execute(const Arguments& arguments)
{
    const std::string& folder = arguments["out"].Text();
    Statistics whole = MergeShards(arguments.operands, folder, arguments.Has("overwrite"));
    std::cout << whole.name << ": merged " << arguments.operands.size() << " shards\n";
    PresentResults(folder, std::move(whole));
}

} // namespace

Command
MergeCommand()
{
    return {"merge",
            "DIR... --out DIR [--overwrite]",
            "Join the shards of one campaign",
            "Joins the folders that `run --run.shard=i/n` wrote into the files and report of the "
            "whole study, byte for byte as one run would have written them. It refuses missing, "
            "repeated and foreign shards, and changes none.\n\n"
            "  fairsched merge results/shard-* --out results/whole",
            {OUT_OPTION, OVERWRITE_OPTION},
            Execute,
            1,
            ANY_NUMBER};
}

} // namespace fairsched
