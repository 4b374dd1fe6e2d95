// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/ue.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace fairsched
{

struct Measurement
{
    double secondsPerSlot = 0; ///< Of processor time.
    std::optional<double>
        slowDecisionSeconds;             ///< The 99.9th percentile, which only the library shows.
    std::optional<double> peakMegabytes; ///< Which only a process of its own shows.
};

struct Benchmark
{
    std::string way; ///< library, program or script.
    std::string name;
    int ues;
    std::function<Measurement()> measure;
    std::optional<double> targetB{};
};

std::vector<Benchmark> LibraryBenchmarks();
std::vector<Benchmark> ProcessBenchmarks();

/// Means so close that no search ends within a benchmark.
inline double
NearTieMbps(int ue, int ueCount)
{
    return 1 + 1e-4 * ue / ueCount;
}

} // namespace fairsched
