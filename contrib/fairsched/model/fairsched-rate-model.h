// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/object.h"

namespace ns3
{

/// Turns a signal-to-noise ratio into a rate. Ratios are linear, not in decibels.
class FairschedRateModel : public Object
{
  public:
    static TypeId GetTypeId();

    /// In bit/s/Hz. It is called for every slot that is served or looked at.
    virtual double Efficiency(double snr) const = 0;

    /// The mean of Efficiency(meanSnr·gain) over Rician fading; a factor of 0 is Rayleigh fading.
    virtual double MeanEfficiency(double meanSnr, double ricianFactor) const = 0;

    /// A UE whose mean ratio is below this has no usable signal, and is not served.
    virtual double LeastSnr() const = 0;
};

/// Shannon's formula, log2(1 + snr).
class FairschedShannonRateModel : public FairschedRateModel
{
  public:
    static TypeId GetTypeId();

    double Efficiency(double snr) const override;
    double MeanEfficiency(double meanSnr, double ricianFactor) const override;
    double LeastSnr() const override;

  private:
    double m_leastSnrDb = 0;
};

} // namespace ns3
