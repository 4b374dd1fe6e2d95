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
          m_slowVariances(m_variances),
          m_driftSlots(m_variances)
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
        std::pair closest(HUGE_VAL, leader);
        for (const Ue rival : knowledge.contenders)
        {
            const double margin = rival == leader ? HUGE_VAL : Margin(leader, rival, knowledge);
            closest = std::min(closest, std::pair(margin, rival));
            if (margin < threshold)
            {
                knowledge.inDoubt.push_back(rival);
            }
        }
        if (!knowledge.inDoubt.empty())
        {
            return false;
        }
        // If it is too soon to answer, this is the rival that could yet come back.
        knowledge.inDoubt.push_back(closest.second);
        return !m_tooSlow && m_history.Blocks() >= BLOCKS_TO_ANSWER;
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
    /// The square of the number of standard errors by which the leader leads.
    double Margin(Ue leader, Ue rival, const Knowledge& knowledge) const
    {
        const Values& means = knowledge.meansMbps;
        const double lead =
            means[leader] - means[rival] + m_setup.tolerance * std::abs(means[rival]);
        // The most that this stretch of two known channels can mislead. The rival's true mean may
        // be as high as the leader's.
        const double drift = (m_driftSlots[leader] + m_driftSlots[rival]) *
                             std::abs(means[leader]) / static_cast<double>(knowledge.slots);
        return lead > drift ? lead * lead / (m_variances[leader] + m_variances[rival]) : 0;
    }

    /// The margin that settles a rival. It grows like the law of the iterated logarithm from the
    /// first test that may answer.
    double Threshold(SlotCount slots) const
    {
        const double age =
            static_cast<double>(slots) / static_cast<double>(BLOCKS_TO_ANSWER * m_firstBlockSlots);
        return 2 * (std::log1p(std::log(std::max(age, 1.0)) / 2) - std::log(m_setup.delta));
    }

    /// Sets how uncertain the UE's mean is, from what has been seen and from what has not.
    void Assess(Ue ue, const Knowledge& knowledge, double threshold)
    {
        const double mean = knowledge.meansMbps[ue];
        const BlockScatter scatter = m_history.Scatter(ue, mean);
        // A channel that is known in full has its slow part bounded, so doubling the bound will do.
        const bool slow = scatter.correlation > MOST_CORRELATION;
        m_driftSlots[ue] = (slow ? 2 : 1) * m_setup.deficitSlots[ue];
        if (slow && m_driftSlots[ue] == 0)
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
    Values m_driftSlots;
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
