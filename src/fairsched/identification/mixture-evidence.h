// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/identification/stopping-rule.h"

namespace fairsched
{

/// ln M(S, N): exp(λS − λ²N/2) averaged over a half-normal λ (Robbins 1970). If S is a centred sum
/// of N 1-sub-Gaussian rates, M is a supermartingale that starts at 1. It increases with S.
double LogMixture(double sum, double samples);

/// The evidence, in nats, against there being a level u with the leader's true mean below it and
/// the true means of `copies` UEs like `rival` above it:
/// the least over u of ln M(N_b(m_b − u)/σ_b, N_b) + copies·ln M(N_a(u − m_a)/σ_a, N_a).
/// The result never exceeds that minimum.
double Evidence(const Arm& leader, const Arm& rival, int copies);

/// An upper bound on Evidence in closed form, from erfc ≤ 2.
double EvidenceCeiling(const Arm& leader, const Arm& rival, int copies);

} // namespace fairsched
