// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/ue.h"

#include <algorithm>
#include <vector>

namespace fairsched
{

/// Keeps the UE with the earliest slot, then the lowest tie-break, then the lowest index. An update
/// is log K steps with no comparison to mispredict, unlike a heap's.
class Tournament
{
  public:
    static constexpr SlotCount NEVER = 4 * MAX_SLOTS;

    /// Every UE's slot becomes NEVER.
    void Reset(int ueCount)
    {
        for (m_leaves = 1; m_leaves < ueCount; m_leaves *= 2)
        {
        }
        m_nodes.assign(2 * static_cast<std::size_t>(m_leaves), NEVER * STRIDE);
    }

    /// `slot` is in [-NEVER, NEVER].
    void Set(Ue ue, SlotCount slot, std::uint32_t tieBreak = 0)
    {
        std::int64_t key = slot * STRIDE + (tieBreak & (STRIDE - m_leaves)) + ue;
        auto node = static_cast<std::size_t>(m_leaves) + ue;
        for (m_nodes[node] = key; node > 1; m_nodes[node] = key)
        {
            key = std::min(key, m_nodes[node ^ 1]);
            node /= 2;
        }
    }

    bool HasOneBefore(SlotCount slot) const
    {
        return m_nodes[1] < slot * STRIDE;
    }

    Ue Winner() const
    {
        return Ue{static_cast<std::int32_t>(m_nodes[1] & (m_leaves - 1))};
    }

  private:
    static constexpr std::int64_t STRIDE = 1 << 23; ///< Keys are slot, tie-break and UE.
    static_assert(MAX_UES <= STRIDE);

    int m_leaves = 1;
    std::vector<std::int64_t> m_nodes;
};

} // namespace fairsched
