// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/values.h"

#include <optional>

namespace fairsched
{

/// What the channel could carry to a UE in a slot that it was given, whatever it had to send.
struct Feedback
{
    Ue ue;
    SlotCount slot; ///< From 0.
    double rateMbps;

    /// Where blocks can fail: the new data that was put on the air, decoded or not.
    std::optional<double> sentMbps{};
};

/// What has been learnt about the UEs since the search for the best one last began.
struct Knowledge
{
    SlotCount slots = 0;
    int searches = 0; ///< Goes up when all of this starts afresh.

    /// The UEs in the cell that could be served at some time in this search, ascending.
    std::vector<Ue> contenders;
    int unsampled = 0; ///< How many of them have no sample.

    Values samples;
    Values meansMbps;  ///< 0 without a sample.
    Values sigmasMbps; ///< Above 0. Known if the stopping rule needs them, else estimated.

    std::optional<Ue> leader; ///< The contender with the highest mean.
    std::optional<Ue> answer; ///< The best UE, with the confidence asked for.

    /// Whether one slot's rate says something about the next one's. A scheduler that reacts to
    /// recent samples then biases the means.
    bool correlated = false;

    /// UEs of which more samples are wanted: those that keep the stopping rule from answering or,
    /// after the answer, those that may have overtaken it.
    std::vector<Ue> inDoubt;
    Ue testedLeader{}; ///< On a correlated channel, the leader that they were last tested against.
};

} // namespace fairsched
