// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/drawing/scale.h"

namespace fairsched::report
{

constexpr double FONT_SIZE = 12;
constexpr double LINE_HEIGHT = 16;

/// Of DejaVu Sans's digits. The other fonts that stand in for sans-serif are narrower.
constexpr double LETTER_WIDTH = 7.7;

/// The length of a legend's sample, with the space after it.
constexpr double SAMPLE_WIDTH = 34;

/// Points this close hide each other.
constexpr double COINCIDING = 5;

struct Box
{
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
};

/// Where everything goes, in pixels from the top left. gnuplot would guess at the room for text,
/// and lets long labels collide; here the canvas grows until they fit.
struct Layout
{
    struct Frame
    {
        Box box;
        std::string title;
        bool leftmost = false;
    };

    /// The name of a series.
    struct Label
    {
        Box box;
        std::string text;
        const Series* series = nullptr;
        int flush = -1; ///< Where in the box the text is: -1 left, 0 centre, 1 right.
    };

    double width = 0;
    double height = 0;
    Scale x;
    Scale y;
    bool namedRows = false;    ///< Whether the labels of y's ticks are names, not numbers.
    Box plots;                 ///< Around all frames.
    std::vector<Frame> frames; ///< One per panel.
    std::string xLabel;
    std::string yLabel;
    std::vector<Label> pointLabels;
    std::vector<Label> legend; ///< Empty if every series has a label at its point.
    std::string footnote;
};

/// The figure must have been pruned, and must outlive the layout.
Layout LayOut(const Figure& figure);

} // namespace fairsched::report
