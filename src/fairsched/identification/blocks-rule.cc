// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/identification/block-history.h"
#include "fairsched/identification/stopping-rule.h"

#include <algorithm>

// The constants here are calibrated, not proved: see docs/calibration.md.

namespace fairsched
{
namespace
{

/// Earlier tests only tell the scheduler where to look.
constexpr int BLOCKS_TO_ADVISE = 8;
constexpr int BLOCKS_TO_ANSWER = 64;

/// Above this correlation between neighbours, the blocks are still too short for the channel.
constexpr double MOST_CORRELATION = 0.5;

/// A variance from fewer blocks than this says nothing.
constexpr double LEAST_BLOCKS = 6;

class BlocksRule : public StoppingRule
{
  public:
    BlocksRule(const StoppingSetup& setup, const Knowledge& knowledge)
        : m_setup(setup),
          m_firstBlockSlots(
              std::max<SlotCount>(64, 4 * static_cast<SlotCount>(knowledge.contenders.size()))),
          m_history(static_cast<int>(knowledge.samples.size()), m_firstBlockSlots),
          m_variances(Values::Zero(knowledge.samples.size())),
          m_slowVariances(m_variances)
    {
    }

    void Observe(const Feedback& feedback) override
    {
        m_history.Add(feedback.ue, feedback.rateMbps);
        m_peakMbps = std::max(m_peakMbps, std::abs(feedback.rateMbps));
    }

    bool IsSettled(Knowledge& knowledge) override
    {
        if (!m_history.EndSlot() || m_history.Blocks() < BLOCKS_TO_ADVISE ||
            m_history.Blocks() % 4 != 0 || !knowledge.leader)
        {
            return false;
        }
        const double threshold = Threshold(knowledge.slots);
        m_tooSlow.reset();
        for (const Ue ue : knowledge.contenders)
        {
            Assess(ue, knowledge, threshold);
        }
        const Ue leader = knowledge.testedLeader = *knowledge.leader;
        knowledge.inDoubt.clear();
        for (const Ue rival : knowledge.contenders)
        {
            if (rival != leader && !Beats(leader, rival, knowledge, threshold))
            {
                knowledge.inDoubt.push_back(rival);
            }
        }
        return knowledge.inDoubt.empty() && !m_tooSlow && m_history.Blocks() >= BLOCKS_TO_ANSWER &&
               m_peakMbps > 0;
    }

    double SlowVariance(Ue ue) const override
    {
        return m_slowVariances[ue];
    }

    std::optional<Ue> TooSlowUe() const override
    {
        return m_tooSlow;
    }

  private:
    bool Beats(Ue leader, Ue rival, const Knowledge& knowledge, double threshold) const
    {
        const Values& means = knowledge.meansMbps;
        const double lead =
            means[leader] - means[rival] + m_setup.tolerance * std::abs(means[rival]);
        // The most that this stretch of two known channels can mislead. The rival's true mean may
        // be as high as the leader's.
        const double drift = (m_setup.deficitSlots[leader] + m_setup.deficitSlots[rival]) *
                             std::abs(means[leader]) / static_cast<double>(knowledge.slots);
        return lead >= drift &&
               lead * lead >= threshold * (m_variances[leader] + m_variances[rival]);
    }

    /// The square of the number of standard errors by which the leader must lead. It grows like the
    /// law of the iterated logarithm from the first test that may answer.
    double Threshold(SlotCount slots) const
    {
        const double age =
            static_cast<double>(slots) / static_cast<double>(BLOCKS_TO_ANSWER * m_firstBlockSlots);
        return 2 * (std::log(1.5 + std::log(std::max(age, 1.0)) / 2) - std::log(m_setup.delta));
    }

    /// Sets how uncertain the UE's mean is, from what has been seen and from what has not.
    void Assess(Ue ue, const Knowledge& knowledge, double threshold)
    {
        const double mean = knowledge.meansMbps[ue];
        const BlockScatter scatter = m_history.Scatter(ue, mean);
        if (scatter.correlation > MOST_CORRELATION)
        {
            m_tooSlow = ue;
        }
        if (scatter.effectiveBlocks < LEAST_BLOCKS)
        {
            m_variances[ue] = HUGE_VAL;
            return;
        }
        const double samples = knowledge.samples[ue];
        const auto slots = static_cast<double>(knowledge.slots);
        // To first order, the ratio of Student's quantile to the normal one, squared.
        const double seen =
            scatter.varianceOfMean * (1 + threshold / (2 * scatter.effectiveBlocks));
        const double peak = m_peakMbps / samples;
        const double outage = static_cast<double>(m_setup.outageSlots) * mean / slots;
        m_variances[ue] = seen - 0.5 * std::log(m_setup.delta) * (peak * peak + outage * outage);

        const double sigma = knowledge.sigmasMbps[ue];
        m_slowVariances[ue] = slots * std::max(seen - sigma * sigma / samples, seen / 4);
    }

    StoppingSetup m_setup;
    SlotCount m_firstBlockSlots;
    BlockHistory m_history;
    Values m_variances;
    Values m_slowVariances;
    double m_peakMbps = 0;
    std::optional<Ue> m_tooSlow;
};

} // namespace

std::unique_ptr<StoppingRule>
MakeBlocksRule(const StoppingSetup& setup, const Knowledge& knowledge)
{
    return std::make_unique<BlocksRule>(setup, knowledge);
}

} // namespace fairsched
