// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/drawing/point-labels.h"

#include "study/report/text/escape.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fairsched::report
{
namespace
{

constexpr double MARKER_RADIUS = 8;

bool
Overlap(const Box& one, const Box& other)
{
    return one.left < other.left + other.width && other.left < one.left + one.width &&
           one.top < other.top + other.height && other.top < one.top + one.height;
}

bool
Contains(const Box& outer, const Box& inner)
{
    return inner.left >= outer.left && inner.left + inner.width <= outer.left + outer.width &&
           inner.top >= outer.top && inner.top + inner.height <= outer.top + outer.height;
}

double
Left(double x, const Layout& layout)
{
    return layout.plots.left + layout.plots.width * layout.x.Position(x);
}

double
Top(double y, const Layout& layout)
{
    return layout.plots.top + layout.plots.height * (1 - layout.y.Position(y));
}

/// Around a point's marker.
Box
Spot(const Series& series, const Layout& layout)
{
    const auto& [x, y] = series.data.front();
    return {Left(x.value, layout) - MARKER_RADIUS,
            Top(y.value, layout) - MARKER_RADIUS,
            2 * MARKER_RADIUS,
            2 * MARKER_RADIUS};
}

/// Around the bars of a point's intervals.
std::array<Box, 2>
Bars(const Series& series, const Layout& layout)
{
    const auto& [x, y] = series.data.front();
    const double left = Left(x.low, layout);
    const double top = Top(y.high, layout);
    return {Box{left, Top(y.value, layout), Left(x.high, layout) - left, 0},
            Box{Left(x.value, layout), top, 0, Top(y.low, layout) - top}};
}

/// At the sides, above, below, and at the corners.
std::vector<Layout::Label>
Candidates(const Series& series, const Box& spot)
{
    const std::string text = Printable(series.label);
    const double width = Width(text) * LETTER_WIDTH;
    std::vector<Layout::Label> labels;
    for (const auto& [across, down] :
         {std::pair{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}})
    {
        const double gap = across != 0 && down != 0 ? MARKER_RADIUS / 2 : MARKER_RADIUS + 2;
        const Box box{spot.left + MARKER_RADIUS + across * (gap + width / 2) - width / 2,
                      spot.top + MARKER_RADIUS + down * (gap + LINE_HEIGHT / 2) - LINE_HEIGHT / 2,
                      width,
                      LINE_HEIGHT};
        labels.push_back({box, text, &series, -across});
    }
    return labels;
}

/// Whether a label is inside the frame, off all intervals, and away from other points.
bool
IsClear(const Layout::Label& label, const Panel& panel, const Layout& layout)
{
    const Box own = Spot(*label.series, layout);
    const auto isInTheWay = [&](const Series& other) {
        const Box spot = Spot(other, layout);
        const auto [across, up] = Bars(other, layout);
        const bool coincides = std::hypot(spot.left - own.left, spot.top - own.top) < COINCIDING;
        return Overlap(label.box, across) || Overlap(label.box, up) ||
               (!coincides && Overlap(label.box, spot));
    };
    return Contains(layout.plots, label.box) &&
           std::none_of(panel.series.begin(), panel.series.end(), isInTheWay);
}

/// Labels the remaining series, going back on earlier choices as long as `tries` last.
bool
Complete(std::vector<Layout::Label>& labels, const Panel& panel, const Layout& layout, int& tries)
{
    if (labels.size() == panel.series.size())
    {
        return true;
    }
    const Series& series = panel.series[labels.size()];
    for (const Layout::Label& label : Candidates(series, Spot(series, layout)))
    {
        const auto collides = [&](const auto& other) { return Overlap(label.box, other.box); };
        if (--tries > 0 && std::none_of(labels.begin(), labels.end(), collides) &&
            IsClear(label, panel, layout))
        {
            labels.push_back(label);
            if (Complete(labels, panel, layout, tries))
            {
                return true;
            }
            labels.pop_back();
        }
    }
    return false;
}

} // namespace

std::vector<Layout::Label>
LabelPoints(const Panel& panel, const Layout& layout)
{
    std::vector<Layout::Label> labels;
    const auto isOnePoint = [](const Series& series) { return series.data.size() == 1; };
    if (layout.frames.size() == 1 && !layout.namedRows &&
        std::all_of(panel.series.begin(), panel.series.end(), isOnePoint))
    {
        int tries = 5000;
        Complete(labels, panel, layout, tries);
    }
    return labels;
}

} // namespace fairsched::report
