// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/statistics/statistics.h"

namespace fairsched
{

/// Writes the folder's report and prints its table, which UE each scheduler found best and when,
/// and what each UE got. Of a sweep it tells only the table and which runs had no answer.
void PresentResults(const std::string& folder, Statistics statistics);

} // namespace fairsched
