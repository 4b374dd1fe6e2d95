// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/ue.h"

#include <Eigen/Core>

namespace fairsched
{

/// The largest Doppler shift, in cycles per slot.
double DopplerPerSlot(double speedKmh, double frequencyMhz, double slotSeconds);

/// The length of a rare deep fade: one period of the largest Doppler shift, which is 2.4 coherence
/// times. A fade 10 dB deep lasts 0.13 of it on average. Needs a shift above 0.
SlotCount LongestFadeSlots(double dopplerPerSlot);

/// One UE's flat fading: Rayleigh, or Rician with a line of sight at right angles to the motion.
/// It is a sum of sinusoids (Zheng and Xiao 2002), so the field has Clarke's autocorrelation
/// J0(2π·doppler·lag), and any slot can be computed without those before it.
class Fading
{
  public:
    /// `ricianFactor` is the direct power over the scattered power; 0 gives Rayleigh fading.
    Fading(double dopplerPerSlot, double ricianFactor, std::uint64_t seed);

    /// The power gain, whose mean is 1.
    double Gain(SlotCount slot);

  private:
    static constexpr int PATHS = 16; ///< For each of the field's two components.
    static constexpr SlotCount EPOCH_SLOTS = 256;

    void StartEpoch(SlotCount epoch);

    // Phases are in cycles. Floats keep enough digits within an epoch and vectorise twice as wide.
    Eigen::Array<float, 2 * PATHS, 1> m_epochPhases;
    Eigen::Array<float, 2 * PATHS, 1> m_steps;
    Eigen::Array<float, 2 * PATHS, 1> m_firstPhases;
    SlotCount m_epoch = 0;
    float m_direct;
    float m_scattered;
};

/// The mean of log2(1 + snr·gain) over the fading: the ergodic Shannon rate in bit/s/Hz.
double MeanSpectralEfficiency(double snr, double ricianFactor);

/// The inverse of MeanSpectralEfficiency.
double SnrForMeanEfficiency(double bitsPerHz, double ricianFactor);

/// The probability that the power gain is below `gain`.
double FadingCdf(double gain, double ricianFactor);

} // namespace fairsched
