// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/identification/allocation.h"

#include <algorithm>
#include <cmath>

// The problem is a search in one number. Measure gaps in units of the smallest and deviations in
// units of the best UE's. Give the best UE a part r of the smallest squared gap; it then needs
// n_* = 1/r slots, and each rival needs n_a = σ_a²/(Δ_a² − r). The least total z that covers needs
// and floors solves z = Σ max(p·z, n). It is convex in r, and at its minimum w = max(p, n/z) and
// T = 2z. The search is in the odds r/(1 − r), which keeps r and 1 − r both to full precision.

namespace fairsched
{
namespace
{

constexpr int MAX_STEPS = 400;

/// Floors that sum to this leave nothing to allocate.
constexpr double FULL = 1 - 1e-14;

} // namespace

AllocationSolver::AllocationSolver(double tolerance)
    : m_tolerance(tolerance)
{
}

const Allocation&
AllocationSolver::Solve(const Values& means, const Values& sigmas, const Values& floors)
{
    Values& shares = m_allocation.shares;
    if (means.size() == 1)
    {
        shares.setOnes(1);
        m_allocation.characteristicTime = 0;
        return m_allocation;
    }
    m_best = ArgMax(means);
    m_excessGaps = means[m_best] - means;
    m_excessGaps[m_best] = HUGE_VAL;
    const double smallestGap = m_excessGaps.minCoeff();
    // With tied leaders this gives the limit: they share all that the floors leave.
    const double perGap = 1 / std::max(smallestGap, 1e-300);
    m_excessGaps = ((m_excessGaps * perGap).min(1e100).square() - 1).max(0);
    m_variances = (sigmas * (1 / sigmas[m_best])).square();

    double total = 0;
    if (floors.sum() >= FULL)
    {
        shares = floors;
        total = ((m_variances / floors + 1 / floors[m_best]) / (m_excessGaps + 1)).maxCoeff();
    }
    else
    {
        Search(floors);
        shares = floors.max(m_needs * (1 / m_total));
        total = m_total;
    }
    const double unit = sigmas[m_best] / smallestGap;
    m_allocation.characteristicTime = 2 * total * unit * unit;
    return m_allocation;
}

/// Newton's method inside a bracket. The minimum often sits on a kink, where a UE's need meets its
/// floor, so the steps start small: after a warm start one of them closes the bracket.
void
AllocationSolver::Search(const Values& floors)
{
    double low = 0;
    double high = HUGE_VAL;
    double reach = std::max(m_tolerance, 1e-2);
    for (int i = 0; i < MAX_STEPS; ++i, reach *= 4)
    {
        const double step = Evaluate(floors);
        (step > 0 ? low : high) = m_odds;
        if (std::abs(step) <= m_tolerance || high <= low * (1 + 1.5 * m_tolerance))
        {
            return;
        }
        const double factor = 1 + std::min(std::abs(step), reach);
        const double next = step > 0 ? m_odds * factor : m_odds / factor;
        m_odds = low < next && next < high ? next : std::sqrt(low * high);
    }
}

double
AllocationSolver::Evaluate(const Values& floors)
{
    const double rivalPart = 1 / (1 + m_odds);
    const double bestPart = m_odds * rivalPart;
    m_needs = m_variances / (m_excessGaps + rivalPart);
    m_needs[m_best] = 0;
    const double bestNeed = 1 / bestPart;

    // The total is piecewise linear in itself, so Newton's method lands on it exactly.
    bool bestIsFree = false;
    double slope = 0;
    double curvature = 0;
    for (int pass = 0, lastFree = -1; pass < MAX_STEPS; ++pass)
    {
        bestIsFree = bestNeed > floors[m_best] * m_total;
        double freeNeeds = bestIsFree ? bestNeed : 0;
        double freeShare = bestIsFree ? 1 + floors[m_best] : 1;
        int free = bestIsFree ? 1 : 0;
        slope = curvature = 0;
        for (Eigen::Index a = 0; a < m_needs.size(); ++a)
        {
            if (m_needs[a] > floors[a] * m_total)
            {
                const double growth = 1 / (m_excessGaps[a] + rivalPart);
                ++free;
                freeNeeds += m_needs[a];
                slope += m_needs[a] * growth;
                curvature += m_needs[a] * growth * growth;
            }
            else
            {
                freeShare -= floors[a];
            }
        }
        m_total = freeNeeds / freeShare;
        // After the first pass the total only rises, so the free set only shrinks.
        if (free == lastFree || (pass > 1 && free > lastFree))
        {
            break;
        }
        lastFree = free;
    }
    m_needs[m_best] = bestNeed;

    const double bestSlope = bestIsFree ? bestNeed * bestNeed : 0;
    const double rate =
        slope > 0 && bestIsFree ? rivalPart * (1 + bestPart * curvature / slope) : 1;
    return (bestSlope - slope) / ((bestSlope + slope) * rate);
}

std::optional<double>
LowerBoundSlots(double characteristicTime, double delta)
{
    const double slots = characteristicTime * std::log(1 / (2.4 * delta));
    return 2.4 * delta < 1 && std::isfinite(slots) ? std::optional(slots) : std::nullopt;
}

} // namespace fairsched
