// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <cstdint>

namespace fairsched
{

/// SplitMix64 (Steele, Lea and Flood 2014). Starting one costs nothing, so each (UE, slot) can have
/// its own, and a channel does not depend on who was served before. The draws are written out here
/// because the standard library's distributions differ between compilers.
class Random
{
  public:
    explicit Random(std::uint64_t seed)
        : m_state(seed)
    {
    }

    /// A seed for the independent stream number `index` under `seed`.
    static std::uint64_t Derive(std::uint64_t seed, std::uint64_t index)
    {
        return Mix(Mix(seed + GAMMA) + index * GAMMA);
    }

    std::uint64_t Bits()
    {
        return Mix(m_state += GAMMA);
    }

    /// In [0, 1).
    double Uniform()
    {
        return static_cast<double>(static_cast<std::int64_t>(Bits() >> 11)) * 0x1p-53;
    }

    /// In [0, count).
    int Below(int count)
    {
        return static_cast<int>(Uniform() * count);
    }

    /// With mean 0 and deviation 1.
    double Normal();

  private:
    static constexpr std::uint64_t GAMMA = 0x9e3779b97f4a7c15;

    static std::uint64_t Mix(std::uint64_t z)
    {
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    std::uint64_t m_state;
};

} // namespace fairsched
