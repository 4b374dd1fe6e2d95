// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/schedulers/slot-scheduler.h"

#include <string>

namespace fairsched
{

/// Why deadline floors leave no way to a sound answer, if they do.
std::optional<std::string> FindObstacle(const Slot& slot);

} // namespace fairsched
