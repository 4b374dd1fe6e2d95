// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <array>
#include <cstdint>

namespace ns3
{

/// What a whole LTE subframe carries at each CQI, by the tables in ns-3's LteAmc.
struct FairschedLteBand
{
    static constexpr int CQIS = 16;
    static constexpr int MAX_ATTEMPTS = 4; ///< HARQ gives up on a block after so many.

    /// That of ns-3's PfFfMacScheduler. Ours take it too, unless told otherwise, to compare alike.
    static constexpr double SMOOTHING_SLOTS = 99;

    explicit FairschedLteBand(int resourceBlocks);

    int groups;     ///< Of resource blocks, the unit of allocation.
    int usedBlocks; ///< ns-3's schedulers leave a last, smaller group unused.
    std::array<int, CQIS> mcs;
    std::array<std::uint32_t, CQIS> blockBytes;
};

} // namespace ns3
