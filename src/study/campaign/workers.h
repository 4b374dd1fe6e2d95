// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace fairsched
{

/// Gives a worker the next task that nobody has, which also says that its last one is done.
/// Each worker gets its tasks in ascending order.
using NextTask = std::function<std::optional<std::int64_t>()>;

struct WorkPlan
{
    int workers = 1;
    std::int64_t tasks = 0; ///< They are numbered from 0.

    /// The life of one worker, numbered from 0. It may say how far its current task has come.
    std::function<void(int worker, const NextTask& next, std::atomic<double>& fraction)> work;

    std::function<std::string(std::int64_t task)> describe; ///< For messages.
    std::function<void(std::int64_t done, double underWay)> onProgress;
};

/// Does the tasks in forked processes, since ns-3 is not thread-safe. They die with this one.
/// If one throws or crashes, the others are stopped and this throws: InputError if the worker did.
void RunWorkers(const WorkPlan& plan);

} // namespace fairsched
