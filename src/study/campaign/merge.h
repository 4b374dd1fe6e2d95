// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/statistics/statistics.h"

namespace fairsched
{

/// Joins the shards of one campaign into the files that it would have written unsharded. It only
/// reads the shards. Throws InputError, naming them, if any are missing, repeated or foreign.
Statistics MergeShards(const std::vector<std::string>& shards,
                       const std::filesystem::path& folder,
                       bool overwrite);

} // namespace fairsched
