// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/config/study.h"

namespace fairsched
{

extern const Key FLOORS_RULE;
extern const Key FLOORS_SHARES;
extern const Key FLOORS_TOTAL;
extern const Key FLOORS_TEMPERATURE;
extern const Key RUN_DELTA;
extern const Key OUTPUT_SLOTS;

/// Reads the keys under [floors] that the chosen rule uses.
FloorPolicy ReadFloors(Settings& settings);

/// The setting that answers for floors that do not suit a cell.
Setting FloorsSetting(Settings& settings);

double ReadDelta(Settings& settings);

/// A plan for each of run.schedulers, which the cell has checked.
std::vector<Contender> ReadContenders(Settings& settings, const Cell& cell);

} // namespace fairsched
