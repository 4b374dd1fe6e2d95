// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/identification/knowledge.h"

#include <memory>
#include <string>

namespace fairsched
{

/// A stopping rule's settings, with every default filled in.
struct StoppingSetup
{
    double delta;
    double tolerance;
    SlotCount outageSlots;
    Values deficitSlots; ///< See Channel::WorstDeficitSlots; 0 where that is not known.
};

/// Decides when the leader can be named the best UE. Each search has a new one.
class StoppingRule
{
  public:
    virtual ~StoppingRule() = default;

    virtual void Observe(const Feedback& feedback)
    {
    }

    /// Comes after each slot of a search among two or more. It may update knowledge.inDoubt.
    virtual bool IsSettled(Knowledge& knowledge) = 0;

    /// What correlation adds to the variance of the UE's mean rate, times the slots that it spans.
    virtual double SlowVariance(Ue ue) const
    {
        return 0;
    }

    /// A UE whose rate, by the last test, changes too slowly for the rule's assumption to hold.
    virtual std::optional<Ue> TooSlowUe() const
    {
        return std::nullopt;
    }
};

using StoppingRuleFactory = std::unique_ptr<StoppingRule> (*)(const StoppingSetup&,
                                                              const Knowledge&);

std::unique_ptr<StoppingRule> MakeMixtureRule(const StoppingSetup& setup,
                                              const Knowledge& knowledge);
std::unique_ptr<StoppingRule> MakeBlocksRule(const StoppingSetup& setup,
                                             const Knowledge& knowledge);
std::unique_ptr<StoppingRule> MakePaperRule(const StoppingSetup& setup, const Knowledge& knowledge);
std::unique_ptr<StoppingRule> MakeProvedPaperRule(const StoppingSetup& setup,
                                                  const Knowledge& knowledge);

/// A UE's samples, as the rules for known deviations see them.
struct Arm
{
    double mean;
    double sigma;
    double samples;

    /// A rival is scaled down by the tolerance, so that beating it means being within that.
    static Arm Of(const Knowledge& knowledge, Ue ue, double tolerance = 0)
    {
        const double scale = knowledge.meansMbps[ue] < 0 ? 1 + tolerance : 1 - tolerance;
        return {scale * knowledge.meansMbps[ue],
                scale * knowledge.sigmasMbps[ue],
                knowledge.samples[ue]};
    }

    double VarianceOfMean() const
    {
        return sigma * sigma / samples;
    }
};

} // namespace fairsched
