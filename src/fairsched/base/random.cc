// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/base/random.h"

#include <array>
#include <cmath>

namespace fairsched
{
namespace
{

constexpr int LAYERS = 256;
constexpr double TAIL_START = 3.6541528853610088;
constexpr double LAYER_AREA = 4.92867323399e-3;

double
Bell(double x)
{
    return std::exp(-0.5 * x * x);
}

/// The half-widths of layers of equal area that cover the bell, from the bottom up.
const std::array<double, LAYERS + 1> g_widths = [] {
    std::array<double, LAYERS + 1> widths{LAYER_AREA / Bell(TAIL_START), TAIL_START};
    for (int i = 2; i < LAYERS; ++i)
    {
        widths[i] = std::sqrt(-2 * std::log(LAYER_AREA / widths[i - 1] + Bell(widths[i - 1])));
    }
    return widths;
}();

} // namespace

/// The ziggurat method (Marsaglia and Tsang 2000).
double
Random::Normal()
{
    while (true)
    {
        const std::uint64_t bits = Bits();
        const auto layer = bits % LAYERS;
        const double x =
            static_cast<double>(static_cast<std::int64_t>(bits) >> 11) * 0x1p-52 * g_widths[layer];
        if (std::abs(x) < g_widths[layer + 1])
        {
            return x;
        }
        if (layer == 0)
        {
            double excess = 0;
            do
            {
                excess = -std::log1p(-Uniform()) / TAIL_START;
            } while (excess * excess > -2 * std::log1p(-Uniform()));
            return std::copysign(TAIL_START + excess, x);
        }
        const double bottom = Bell(g_widths[layer]);
        if (bottom + Uniform() * (Bell(g_widths[layer + 1]) - bottom) < Bell(x))
        {
            return x;
        }
    }
}

} // namespace fairsched
