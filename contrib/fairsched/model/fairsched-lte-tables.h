// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched-lte-band.h"
#include "fairsched/base/random.h"

#include "ns3/spectrum-value.h"

namespace ns3
{

/// ns-3's LTE link adaptation and error model on a channel that is flat in frequency, reduced to
/// thresholds. Its block error curves are a few tenths of a decibel wide, and are taken as steps.
class FairschedLteTables
{
  public:
    /// A transport block on its way through HARQ.
    struct Block
    {
        int cqi = 0;
        int attempts = 0;
        double information = 0; ///< The mutual information per bit, summed over the attempts.
    };

    enum class Outcome
    {
        DECODED,
        RETRY,
        LOST,
    };

    explicit FairschedLteTables(int resourceBlocks);

    /// What a UE reports at this signal-to-noise ratio, which is linear.
    int Cqi(double snr) const
    {
        int cqi = 0;
        for (int step = FairschedLteBand::CQIS / 2; step > 0; step /= 2)
        {
            cqi += snr >= m_leastSnrs[cqi + step] ? step : 0;
        }
        return cqi;
    }

    /// At CQI 0 a block is sent as at CQI 1.
    double BlockMbps(int cqi) const
    {
        return m_band.blockBytes[cqi] * 8e-3;
    }

    /// Sends the block once more.
    Outcome Attempt(Block& block, double snr, fairsched::Random& random);

  private:
    double Information(int cqi, double snr);
    double ErrorRate(int cqi, int earlierAttempts, double snr) const;
    SpectrumValue Flat(double snr) const;

    FairschedLteBand m_band;
    Ptr<SpectrumModel> m_spectrum;
    SpectrumValue m_probe;
    std::vector<int> m_firstBlock{0};
    std::array<double, 128> m_missedGrants{}; ///< Their probability, at ratios from 0 to 1.
    std::array<double, FairschedLteBand::CQIS> m_leastSnrs{};

    /// The mean information per attempt that decodes a block, by CQI and earlier attempts.
    std::array<std::array<double, FairschedLteBand::MAX_ATTEMPTS>, FairschedLteBand::CQIS>
        m_leastInformation{};
};

} // namespace ns3
