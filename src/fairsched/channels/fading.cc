// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/channels/fading.h"

#include "fairsched/base/random.h"

#include <cmath>

namespace fairsched
{
namespace
{

constexpr double PI = 3.14159265358979323846;
constexpr double LIGHT_METRES_PER_SECOND = 299'792'458;

/// Rounds floats below 2^22 to whole numbers, in instructions that every x86-64 has.
constexpr float ROUNDER = 0x1.8p23F;

/// The sum of cos(2π·phase) over the phases, each to within 4e-5, scaled to deviation 1.
template <typename Phases>
float
Component(const Phases& unreduced)
{
    constexpr int paths = Phases::SizeAtCompileTime;
    using Floats = Eigen::Array<float, paths, 1>;
    const Floats phases = unreduced;
    const Floats s = (phases - ((phases + ROUNDER) - ROUNDER)).square();
    const float sum =
        ((((45.64655F * s - 82.40354F) * s + 64.67343F) * s - 19.73104F) * s + 0.99996F).sum();
    const float x = sum * std::sqrt(2.0F / paths);
    // A few sinusoids have lighter tails than a Gaussian. This Cornish-Fisher term restores them.
    return x + (x * x - 3) * x * (1.0F / (16 * paths));
}

/// The density of the amplitude √gain (Rice's distribution).
double
AmplitudeDensity(double amplitude, double factor)
{
    const double z = 2 * amplitude * std::sqrt(factor * (1 + factor));
    // I0(z)·exp(-z), by its asymptote where I0 would overflow.
    const double scaledBessel = z < 500 ? std::cyl_bessel_i(0.0, z) * std::exp(-z)
                                        : (1 + 1 / (8 * z)) / std::sqrt(2 * PI * z);
    const double offset = amplitude * std::sqrt(1 + factor) - std::sqrt(factor);
    return 2 * (1 + factor) * amplitude * std::exp(-offset * offset) * scaledBessel;
}

/// The integral of f(gain) over the fading up to `lastGain`. The amplitudes are spaced as squares,
/// which resolves the deep fades where a logarithm bends most.
template <typename Function>
double
IntegrateOverFading(double factor, double lastGain, int steps, const Function& f)
{
    const double spread = 5 / std::sqrt(1 + factor);
    const double centre = std::sqrt(factor / (1 + factor));
    const double first = std::max(0.0, centre - spread);
    const double span = std::max(0.0, std::min(centre + spread, std::sqrt(lastGain)) - first);
    double sum = 0;
    for (int i = 0; i < steps; ++i)
    {
        const double u = (i + 0.5) / steps;
        const double amplitude = first + span * u * u;
        sum += f(amplitude * amplitude) * AmplitudeDensity(amplitude, factor) * 2 * u;
    }
    return sum * span / steps;
}

} // namespace

double
DopplerPerSlot(double speedKmh, double frequencyMhz, double slotSeconds)
{
    return speedKmh / 3.6 * frequencyMhz * 1e6 / LIGHT_METRES_PER_SECOND * slotSeconds;
}

SlotCount
LongestFadeSlots(double dopplerPerSlot)
{
    return static_cast<SlotCount>(std::min<double>(std::ceil(1 / dopplerPerSlot), MAX_SLOTS));
}

Fading::Fading(double dopplerPerSlot, double ricianFactor, std::uint64_t seed)
    : m_direct(static_cast<float>(std::sqrt(ricianFactor / (1 + ricianFactor)))),
      m_scattered(static_cast<float>(std::sqrt(0.5 / (1 + ricianFactor))))
{
    Random random(seed);
    for (int path = 0; path < 2 * PATHS; ++path)
    {
        // Each path comes from the middle of its own sector, since two nearly equal shifts would
        // beat so slowly that a run saw a biased mean. The components take turns to go first, so
        // that each has Clarke's spectrum by itself.
        const int pair = path % PATHS;
        const int sector = 2 * pair + (pair / 2 + path / PATHS) % 2;
        const double angle = (sector + 0.25 + 0.5 * random.Uniform()) * PI / (4 * PATHS);
        m_steps[path] = static_cast<float>(std::remainder(dopplerPerSlot * std::cos(angle), 1.0));
        m_firstPhases[path] = static_cast<float>(random.Uniform());
    }
    StartEpoch(0);
}

double
Fading::Gain(SlotCount slot)
{
    if (slot / EPOCH_SLOTS != m_epoch)
    {
        StartEpoch(slot / EPOCH_SLOTS);
    }
    const auto phases = m_epochPhases + m_steps * static_cast<float>(slot % EPOCH_SLOTS);
    const float inPhase = m_direct + m_scattered * Component(phases.head<PATHS>());
    const float quadrature = m_scattered * Component(phases.tail<PATHS>());
    return inPhase * inPhase + quadrature * quadrature;
}

void
Fading::StartEpoch(SlotCount epoch)
{
    constexpr double rounder = 0x1.8p52;
    m_epoch = epoch;
    const Eigen::Array<double, 2 * PATHS, 1> cycles =
        m_steps.cast<double>() * static_cast<double>(epoch * EPOCH_SLOTS);
    m_epochPhases = m_firstPhases + (cycles - ((cycles + rounder) - rounder)).cast<float>();
}

double
MeanSpectralEfficiency(double snr, double ricianFactor)
{
    return IntegrateOverFading(ricianFactor, HUGE_VAL, 48, [snr](double gain) {
        return std::log1p(snr * gain) / std::log(2.0);
    });
}

double
SnrForMeanEfficiency(double bitsPerHz, double ricianFactor)
{
    // Fading costs from 0 to 2.5 dB, which changes so slowly with the SNR that correcting for the
    // last guess's cost gains about a digit at each step.
    constexpr int STEPS = 16;
    const double steadySnr = std::expm1(bitsPerHz * M_LN2);
    double snr = steadySnr;
    for (int step = 0; step < STEPS && snr > 0; ++step)
    {
        snr *= steadySnr / std::expm1(MeanSpectralEfficiency(snr, ricianFactor) * M_LN2);
    }
    return snr;
}

double
FadingCdf(double gain, double ricianFactor)
{
    return ricianFactor == 0
               ? -std::expm1(-gain)
               : IntegrateOverFading(ricianFactor, gain, 200, [](double) { return 1.0; });
}

} // namespace fairsched
