// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/metrics/run-result.h"
#include "study/statistics/statistics.h"

namespace fairsched
{

/// Gives the sink what a script gave to the ResultFolder that wrote these files.
void ReplayResults(const std::filesystem::path& folder, ResultSink& sink);

} // namespace fairsched
