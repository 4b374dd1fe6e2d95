// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/ue.h"
#include "fairsched/base/values.h"

#include <optional>
#include <vector>

namespace fairsched
{

/// What the channel could carry to a UE in a slot that it was given, whatever it had to send.
struct Feedback
{
    Ue ue;
    SlotCount slot; ///< From 0.
    double rateMbps;
};

/// What has been learnt about the UEs since the search for the best one last began.
struct Knowledge
{
    Values samples;
    Values meansMbps; ///< 0 without a sample.
};

} // namespace fairsched
