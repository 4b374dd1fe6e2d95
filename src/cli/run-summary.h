// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/statistics/statistics.h"

namespace fairsched
{

/// For a terminal: which UE each scheduler found best and when, and what each UE got. Of a sweep
/// it tells only which runs had no answer.
std::string SummariseRuns(const Statistics& statistics);

} // namespace fairsched
