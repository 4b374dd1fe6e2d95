// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/values.h"

#include <optional>

namespace fairsched
{

/// The shares of the slots that find the best UE soonest while keeping the floors.
struct Allocation
{
    Values shares;
    /// Slots per nat of evidence. Infinite if the best two tie or a UE can get no slot.
    double characteristicTime = 0;
};

/// Solves min over w ≥ floors of max over rivals a of 2(σ_a²/w_a + σ_*²/w_*)/Δ_a² (Russo and
/// Vannella 2024). It keeps its last root as the next start and allocates only when K changes.
class AllocationSolver
{
  public:
    /// `tolerance` is the relative step at which the search for the root ends.
    explicit AllocationSolver(double tolerance = 1e-15);

    /// Needs finite means, positive deviations, and floors that NormaliseFloors accepts.
    const Allocation& Solve(const Values& means, const Values& sigmas, const Values& floors);

  private:
    /// Sets the needs and their total at the current odds. Returns Newton's step in ln(odds).
    double Evaluate(const Values& floors);
    void Search(const Values& floors);

    double m_tolerance;
    Eigen::Index m_best = 0;
    double m_odds = 1;  ///< The best UE's part of the closest pair's variance, over the rival's.
    double m_total = 0; ///< The slots that the needs and the floors take together.
    Values m_excessGaps;
    Values m_variances;
    Values m_needs;
    Allocation m_allocation;
};

/// The slots that any fair scheduler needs on average; nothing for δ ≥ 1/2.4, where it is void.
std::optional<double> LowerBoundSlots(double characteristicTime, double delta);

} // namespace fairsched
