// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/identification/knowledge.h"

namespace fairsched
{

/// How a UE's samples scatter between blocks of time.
struct BlockScatter
{
    double varianceOfMean = 0;
    double correlation = 0;     ///< Between neighbouring blocks.
    double effectiveBlocks = 0; ///< How many equal blocks its uneven ones are worth.
};

/// Each UE's samples, summed over blocks of slots. When the history is full, pairs of blocks merge,
/// so the blocks grow with the search and the memory does not.
class BlockHistory
{
  public:
    static constexpr int CAPACITY = 128;

    BlockHistory(int ueCount, SlotCount blockSlots);

    void Add(Ue ue, double rateMbps)
    {
        m_open(ue, 0) += rateMbps;
        m_open(ue, 1) += 1;
    }

    /// Returns whether the slot ended a block.
    bool EndSlot()
    {
        return ++m_openSlots == m_blockSlots && CloseBlock();
    }

    int Blocks() const
    {
        return m_blocks;
    }

    /// Needs a multiple of four blocks, at least eight, and the mean of all the UE's samples.
    BlockScatter Scatter(Ue ue, double meanMbps) const;

  private:
    bool CloseBlock();

    SlotCount m_blockSlots;
    SlotCount m_openSlots = 0;
    int m_blocks = 0;
    Eigen::Array<double, Eigen::Dynamic, 2, Eigen::RowMajor> m_open; ///< Sums and counts.
    Eigen::ArrayXXd m_sums;                                          ///< A column per UE.
    Eigen::ArrayXXd m_counts;
};

} // namespace fairsched
