// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/ue.h"
#include "fairsched/base/values.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fairsched
{

/// Stands in for a deviation of 0 in formulas that divide by it.
constexpr double LEAST_SIGMA_MBPS = 1e-30;

/// What each UE could carry in each slot. Rates are computed only on request, so they must not
/// depend on which were requested before.
class Channel
{
  public:
    virtual ~Channel() = default;

    /// `slot` counts from 0.
    virtual double RateMbps(Ue ue, SlotCount slot) = 0;

    /// Sets ratesMbps[ue] for each of `ues`.
    virtual void RatesMbps(const std::vector<Ue>& ues, SlotCount slot, Values& ratesMbps)
    {
        for (const Ue ue : ues)
        {
            ratesMbps[ue] = RateMbps(ue, slot);
        }
    }

    /// The true mean rate as things stand now, which judges answers. Schedulers never see it.
    virtual std::optional<double> MeanRateMbps(Ue ue) const
    {
        return std::nullopt;
    }

    /// Only for rates that are independent between slots and sub-Gaussian with this constant.
    virtual std::optional<double> IndependentSigmaMbps(Ue ue) const
    {
        return std::nullopt;
    }

    /// The longest spell for which a rate can stay far below its mean, if the channel knows.
    virtual std::optional<SlotCount> LongestOutageSlots() const
    {
        return std::nullopt;
    }

    /// For a channel that is known in full: no stretch of it falls behind the UE's mean by more
    /// than this many slots at that mean.
    virtual std::optional<double> WorstDeficitSlots(Ue ue) const
    {
        return std::nullopt;
    }

    /// Schedulers' parameters that have a customary value on this kind of channel, by name.
    virtual std::map<std::string, double> ParameterDefaults() const
    {
        return {};
    }

    /// Whether the rates could repeat every few slots, in step with a rotation among the UEs.
    virtual bool MayBePeriodic() const
    {
        return true;
    }
};

} // namespace fairsched
