// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/drawing/point-labels.h"

#include "study/report/text/escape.h"

#include <algorithm>
#include <cmath>

namespace fairsched::report
{
namespace
{

constexpr double MARKER_RADIUS = 8;

bool
Overlap(const Box& one, const Box& other, double margin = 0)
{
    return one.left < other.left + other.width + margin &&
           other.left < one.left + one.width + margin &&
           one.top < other.top + other.height + margin && other.top < one.top + one.height + margin;
}

bool
Contains(const Box& outer, const Box& inner)
{
    return inner.left >= outer.left && inner.left + inner.width <= outer.left + outer.width &&
           inner.top >= outer.top && inner.top + inner.height <= outer.top + outer.height;
}

/// Around a point's marker.
Box
Spot(const Series& series, const Layout& layout)
{
    const Box& frame = layout.frames.front().box;
    const Datum& datum = series.data.front();
    return {frame.left + frame.width * layout.x.Position(datum.x.value) - MARKER_RADIUS,
            frame.top + frame.height * (1 - layout.y.Position(datum.y.value)) - MARKER_RADIUS,
            2 * MARKER_RADIUS,
            2 * MARKER_RADIUS};
}

/// At the corners, which are clear of the point's own intervals, and then at the sides.
std::vector<Layout::Label>
Candidates(const Series& series, const Box& spot)
{
    const std::string text = Printable(series.label);
    const double width = Width(text) * LETTER_WIDTH;
    std::vector<Layout::Label> labels;
    for (const double rise : {0.7, -0.7, 0.0})
    {
        const double inset = rise == 0 ? -4 : 1;
        const double top = spot.top + MARKER_RADIUS - LINE_HEIGHT * (0.5 + rise);
        labels.push_back(
            {{spot.left + spot.width - inset, top, width, LINE_HEIGHT}, text, &series});
        labels.push_back(
            {{spot.left + inset - width, top, width, LINE_HEIGHT}, text, &series, true});
    }
    return labels;
}

} // namespace

std::vector<Layout::Label>
LabelPoints(const Panel& panel, const Layout& layout)
{
    std::vector<Layout::Label> labels;
    const auto isOnePoint = [](const Series& series) { return series.data.size() == 1; };
    if (layout.frames.size() > 1 || layout.namedRows ||
        !std::all_of(panel.series.begin(), panel.series.end(), isOnePoint))
    {
        return labels;
    }
    for (const Series& series : panel.series)
    {
        const Box spot = Spot(series, layout);
        for (const Layout::Label& label : Candidates(series, spot))
        {
            const auto isNear = [&](const Series& other) {
                const Box near = Spot(other, layout);
                const bool coincides =
                    std::hypot(near.left - spot.left, near.top - spot.top) < COINCIDING;
                return !coincides && Overlap(label.box, near, 2);
            };
            const auto collides = [&](const auto& other) { return Overlap(label.box, other.box); };
            if (!label.text.empty() && Contains(layout.frames.front().box, label.box) &&
                std::none_of(panel.series.begin(), panel.series.end(), isNear) &&
                std::none_of(labels.begin(), labels.end(), collides))
            {
                labels.push_back(label);
                break;
            }
        }
    }
    return labels;
}

} // namespace fairsched::report
