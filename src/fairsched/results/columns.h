// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/metrics/run-result.h"

#include <tuple>
#include <utility>

// The columns that each CSV file always has after `run`, in order, with the fields that fill them.

namespace fairsched
{

/// One UE's part of a WindowResult.
struct WindowRow
{
    CellId cell;
    SlotCount slot = 0;
    UeId ue = 0;
    double share = 0;
    double throughputMbps = 0;
    double floorViolation = 0;
};

inline constexpr std::tuple SLOT_COLUMNS{
    std::pair{"slot", &SlotResult::slot},
    std::pair{"ue", &SlotResult::ue},
    std::pair{"rate_mbps", &SlotResult::rateMbps},
};

inline constexpr std::tuple WINDOW_COLUMNS{
    std::pair{"slot", &WindowRow::slot},
    std::pair{"ue", &WindowRow::ue},
    std::pair{"share", &WindowRow::share},
    std::pair{"throughput_mbps", &WindowRow::throughputMbps},
    std::pair{"floor_violation", &WindowRow::floorViolation},
};

inline constexpr std::tuple ANSWER_COLUMNS{
    std::pair{"slot", &AnswerResult::slot},
    std::pair{"answer", &AnswerResult::answer},
    std::pair{"correct", &AnswerResult::correct},
    std::pair{"floor_violation", &AnswerResult::floorViolation},
};

inline constexpr std::tuple UE_COLUMNS{
    std::pair{"ue", &UeResult::ue},
    std::pair{"slots", &UeResult::slots},
    std::pair{"share", &UeResult::share},
    std::pair{"floor", &UeResult::floor},
    std::pair{"throughput_mbps", &UeResult::throughputMbps},
    std::pair{"rate_mbps", &UeResult::rateMbps},
    std::pair{"servable_slots", &UeResult::servableSlots},
    std::pair{"longest_wait_slots", &UeResult::longestWaitSlots},
    std::pair{"true_mean_mbps", &UeResult::trueMeanMbps},
    std::pair{"optimal_share", &UeResult::optimalShare},
};

inline constexpr std::tuple RUN_COLUMNS{
    std::pair{"slots", &RunResult::slots},
    std::pair{"identified_slot", &RunResult::identifiedSlot},
    std::pair{"answer", &RunResult::answer},
    std::pair{"correct", &RunResult::correct},
    std::pair{"floor_violation", &RunResult::floorViolation},
    std::pair{"throughput_mbps", &RunResult::throughputMbps},
    std::pair{"jain_throughput", &RunResult::jainThroughput},
    std::pair{"jain_slots", &RunResult::jainSlots},
    std::pair{"throughput_p5_mbps", &RunResult::throughputP5Mbps},
    std::pair{"longest_wait_slots", &RunResult::longestWaitSlots},
    std::pair{"withdrawals", &RunResult::withdrawals},
    std::pair{"leader", &RunResult::leader},
    std::pair{"lower_bound_slots", &RunResult::lowerBoundSlots},
    std::pair{"price_of_fairness", &RunResult::priceOfFairness},
    std::pair{"note", &RunResult::note},
};

} // namespace fairsched
