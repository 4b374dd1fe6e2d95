// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/schedulers/built-in.h"

#include <utility>

namespace fairsched
{
namespace
{

/// The schedulers that weigh each UE's current rate against its smoothed throughput.
class SmoothingScheduler : public SlotScheduler
{
  public:
    explicit SmoothingScheduler(const SchedulerSetup& setup)
        : m_gain(1 / setup.parameters.at("window"))
    {
    }

    void Observe(const Feedback& feedback) override
    {
        m_lastStepsMbps[feedback.ue] = m_gain * feedback.rateMbps;
        m_throughputsMbps[feedback.ue] += m_gain * feedback.rateMbps;
    }

    void OnRoster(const Roster& roster) override
    {
        Grow(m_throughputsMbps, roster.Size());
        Grow(m_lastStepsMbps, roster.Size());
    }

  protected:
    /// Brings the rates and the throughputs up to this slot.
    void Advance(const Slot& slot)
    {
        const SlotCount elapsed = slot.roster.Now() - std::exchange(m_lastSlot, slot.roster.Now());
        const double decay = elapsed == 1 ? 1 - m_gain : std::pow(1 - m_gain, elapsed);
        // The least value keeps an idle UE's throughput from becoming a slow subnormal number.
        m_throughputsMbps = (m_throughputsMbps * decay).max(1e-100);
        slot.RatesMbps(m_ratesMbps);
    }

    double m_gain;
    Values m_ratesMbps;
    Values m_throughputsMbps;
    Values m_lastStepsMbps;

  private:
    SlotCount m_lastSlot = 0;
};

/// The largest r/x^α (Mo and Walrand 2000; Kushner and Whiting 2004). x is taken halfway through
/// the step that the slot would add, or fast UEs, whose steps are longest, would get too much.
class AlphaFair : public SmoothingScheduler
{
  public:
    explicit AlphaFair(const SchedulerSetup& setup)
        : SmoothingScheduler(setup),
          m_alpha(setup.parameters.count("alpha") > 0 ? setup.parameters.at("alpha") : 1)
    {
    }

    void Observe(const Feedback& feedback) override
    {
        // Reported rates leave out losses. They cancel in r/x only if x leaves them out too.
        SmoothingScheduler::Observe(m_alpha == 1 && feedback.sentMbps
                                        ? Feedback{feedback.ue, feedback.slot, *feedback.sentMbps}
                                        : feedback);
    }

    std::optional<Ue> Choose(const Slot& slot) override
    {
        Advance(slot);
        const auto rates = m_ratesMbps.max(0);
        const auto midway = m_throughputsMbps + 0.5 * m_gain * rates;
        if (m_alpha == 1)
        {
            m_scores = rates / midway;
        }
        else
        {
            m_scores = rates.log() - m_alpha * midway.log();
        }
        return slot.Highest(m_scores);
    }

  private:
    double m_alpha;
    Values m_scores;
};

/// The smallest throughput among the UEs that this slot could carry anything to.
class MaxMin : public SmoothingScheduler
{
  public:
    using SmoothingScheduler::SmoothingScheduler;

    std::optional<Ue> Choose(const Slot& slot) override
    {
        Advance(slot);
        return slot.Best([this](Ue ue) {
            return m_ratesMbps[ue] > 0 ? -(m_throughputsMbps[ue] + m_lastStepsMbps[ue] / 2)
                                       : -HUGE_VAL;
        });
    }
};

SchedulerParameter
Window()
{
    return {"window", "slots over which throughput is smoothed; 99 with LTE rates", 1000, 1, 1e9};
}

} // namespace

SchedulerInfo
ProportionalFairInfo()
{
    return {"proportional-fair",
            "the largest current rate over smoothed throughput",
            Make<AlphaFair>,
            SEES_CHANNEL,
            {Window()}};
}

SchedulerInfo
AlphaFairInfo()
{
    return {"alpha-fair",
            "the largest current rate over smoothed throughput to the power alpha",
            Make<AlphaFair>,
            SEES_CHANNEL,
            {{"alpha", "0 is max-throughput, 1 proportional-fair", 2, 0, 1000}, Window()}};
}

SchedulerInfo
MaxMinInfo()
{
    return {"max-min", "the smallest smoothed throughput", Make<MaxMin>, SEES_CHANNEL, {Window()}};
}

} // namespace fairsched
