// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/random.h"
#include "fairsched/welfare/utilities.h"

namespace fairsched
{

/// Two UEs want the first beam, and one the second.
inline Matrix
ThreeUes()
{
    return Matrix{{1, 0}, {1, 0}, {0, 1}};
}

/// Up to this size, and of an awkward kind as often as not: sparse, full of ties, with rows of very
/// different scales, or with repeated columns.
inline Matrix
RandomTable(Random& random, int mostRows, int mostColumns)
{
    const int rows = 1 + random.Below(mostRows);
    Matrix table(rows, 1 + random.Below(mostColumns));
    const int kind = random.Below(6);
    for (int row = 0; row < rows; ++row)
    {
        const double scale = kind == 0 ? std::pow(10, 6 * random.Uniform() - 3) : 1;
        for (int column = 0; column < table.cols(); ++column)
        {
            const double draw = random.Uniform();
            table(row, column) = kind == 1                      ? std::floor(3 * draw)
                                 : kind == 2                    ? std::max(0.0, draw - 0.6)
                                 : kind == 3 && column % 2 == 1 ? table(row, column - 1)
                                 : kind == 4                    ? std::pow(draw, 8)
                                                                : scale * draw;
        }
    }
    return table;
}

inline Lottery
RandomLottery(Random& random, Eigen::Index size)
{
    Lottery lottery(size);
    for (double& weight : lottery)
    {
        weight = std::pow(1 - random.Uniform(), 3);
    }
    return lottery / lottery.sum();
}

/// Every lottery over three columns in steps of 1/`steps`.
inline std::vector<Lottery>
GridOfThree(int steps)
{
    std::vector<Lottery> grid;
    for (int a = 0; a <= steps; ++a)
    {
        for (int b = 0; a + b <= steps; ++b)
        {
            grid.emplace_back(Eigen::Vector3d(a, b, steps - a - b) / steps);
        }
    }
    return grid;
}

inline Matrix
UniformTable(Random& random, int rows, int columns)
{
    Matrix table(rows, columns);
    for (double& cell : table.reshaped())
    {
        cell = random.Uniform();
    }
    return table;
}

} // namespace fairsched
