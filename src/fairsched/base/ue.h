// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <cstdint>

namespace fairsched
{

/// A UE's index in its cell, from 0 in order of arrival. It indexes arrays directly, but no plain
/// number becomes one by accident: write Ue{0}.
enum Ue : std::int32_t
{
};

/// The number by which users know a UE: its position from 1, or its IMSI on a real stack.
using UeId = std::uint64_t;

using SlotCount = std::int64_t;

/// The largest cell and the longest run that are accepted.
constexpr int MAX_UES = 100'000;
constexpr SlotCount MAX_SLOTS = 100'000'000'000;

} // namespace fairsched
