// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/drawing/layout.h"

#include "study/report/drawing/point-labels.h"
#include "study/report/text/escape.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace fairsched::report
{
namespace
{

constexpr double COLUMN_WIDTH = 460;
constexpr double EDGE = 10;
constexpr double RIGHT_MARGIN = 22; ///< For half of the last tick's label.
constexpr double PANEL_GAP = 26;
constexpr double TICK_LABEL_HEIGHT = 24;
constexpr int ROW_LABEL_LETTERS = 26;

double
TextWidth(std::string_view text)
{
    return Width(text) * LETTER_WIDTH;
}

double
TextHeight(std::string_view text)
{
    return text.empty() ? 0 : LineCount(text) * LINE_HEIGHT;
}

std::string
WrapTo(std::string_view text, double width, int lines)
{
    return Wrap(text, static_cast<int>(width / LETTER_WIDTH), lines);
}

double
WidestLabel(const Scale& scale)
{
    double widest = 0;
    for (const Tick& tick : scale.ticks)
    {
        widest = std::max(widest, TextWidth(tick.label));
    }
    return widest;
}

std::vector<Coordinate>
Coordinates(const Figure& figure, Coordinate Datum::*which)
{
    std::vector<Coordinate> coordinates;
    for (const Panel& panel : figure.panels)
    {
        for (const Series& series : panel.series)
        {
            for (const Datum& datum : series.data)
            {
                coordinates.push_back(datum.*which);
            }
        }
    }
    return coordinates;
}

bool
LabelsFit(const Scale& scale, double width)
{
    const auto collide = [&](const Tick& left, const Tick& right) {
        return width * (scale.Position(right.value) - scale.Position(left.value)) <
               (TextWidth(left.label) + TextWidth(right.label)) / 2 + 5;
    };
    return std::adjacent_find(scale.ticks.begin(), scale.ticks.end(), collide) == scale.ticks.end();
}

Scale
FitX(const Figure& figure, double width)
{
    const std::vector<Coordinate> coordinates = Coordinates(figure, &Datum::x);
    const double room = figure.x.kind == Axis::COUNTED ? 16 : 40;
    int mostTicks = std::max(3, static_cast<int>(width / room));
    Scale scale = FitScale(figure.x.kind, coordinates, mostTicks);
    while (mostTicks > 3 && !LabelsFit(scale, width))
    {
        scale = FitScale(figure.x.kind, coordinates, --mostTicks);
    }
    return scale;
}

/// Sets the y axis, and returns the height of a panel.
double
FitY(const Figure& figure, Layout& layout)
{
    if (figure.y.rows.empty())
    {
        const double height = figure.panels.size() == 1   ? 250
                              : figure.panels.size() == 2 ? 220
                                                          : 170;
        layout.y =
            FitScale(figure.y.kind, Coordinates(figure, &Datum::y), static_cast<int>(height / 28));
        return height;
    }

    const auto rows = static_cast<double>(figure.y.rows.size());
    layout.y = {rows - 0.5, -0.5};
    layout.namedRows = true;
    double rowHeight = 0;
    for (const std::string& row : figure.y.rows)
    {
        const std::string label = Wrap(row, ROW_LABEL_LETTERS, 3);
        layout.y.ticks.push_back({static_cast<double>(layout.y.ticks.size()), label});
        rowHeight = std::max(rowHeight, TextHeight(label) + 8);
    }
    // Series that share a row are offset within it, and each needs room for its marker.
    std::set<long> offsets;
    for (const Coordinate& y : Coordinates(figure, &Datum::y))
    {
        offsets.insert(std::lround(1000 * (y.value - std::round(y.value))));
    }
    return std::max(110.0,
                    rows * std::max(rowHeight, 8.0 * static_cast<double>(offsets.size() + 1)));
}

void
PlaceFrames(const Figure& figure, double panelHeight, Layout& layout)
{
    const std::size_t count = figure.panels.size();
    const double rowLabelsWidth = WidestLabel(layout.y) + 16;
    const std::size_t columns = count <= 3                 ? count
                                : count == 4               ? 2
                                : count <= 6 || count == 9 ? 3
                                                           : 4;
    const std::size_t rows = (count + columns - 1) / columns;

    layout.yLabel =
        WrapTo(figure.y.label, std::max(200.0, panelHeight * static_cast<double>(rows) + 30), 2);
    Box& plots = layout.plots;
    plots.left = EDGE + TextHeight(layout.yLabel) + rowLabelsWidth;
    plots.width = layout.width - plots.left - RIGHT_MARGIN;
    const double stride = (plots.width + PANEL_GAP) / static_cast<double>(columns);

    double titleHeight = 0;
    for (const Panel& panel : figure.panels)
    {
        layout.frames.push_back({{}, WrapTo(panel.title, stride - PANEL_GAP, 3)});
        titleHeight = std::max(titleHeight, TextHeight(layout.frames.back().title));
    }
    const double rowStride = EDGE + titleHeight + panelHeight + TICK_LABEL_HEIGHT;
    plots.top = EDGE + titleHeight;
    plots.height = rowStride * static_cast<double>(rows - 1) + panelHeight;
    // A label that is longer than the plots are high sticks out at both ends.
    plots.top = std::max(plots.top, (TextWidth(layout.yLabel) - plots.height) / 2);

    for (std::size_t i = 0; i < count; ++i)
    {
        const std::size_t row = i / columns;
        layout.frames[i].leftmost = i % columns == 0;
        layout.frames[i].box = {plots.left + stride * static_cast<double>(i % columns),
                                plots.top + rowStride * static_cast<double>(row),
                                stride - PANEL_GAP,
                                panelHeight};
    }
}

/// One entry per label, in the order in which they first appear.
std::vector<Layout::Label>
LegendEntries(const Figure& figure, double room)
{
    std::vector<Layout::Label> entries;
    std::set<std::string> seen{""};
    for (const Panel& panel : figure.panels)
    {
        for (const Series& series : panel.series)
        {
            if (seen.insert(series.label).second)
            {
                const std::string text = WrapTo(series.label, room - SAMPLE_WIDTH, 2);
                entries.push_back(
                    {{0, 0, SAMPLE_WIDTH + TextWidth(text), TextHeight(text) + 2}, text, &series});
            }
        }
    }
    return entries;
}

/// Stacks the entries in columns of `rows`, from the origin. Returns the box around them.
Box
Stack(std::vector<Layout::Label>& entries, std::size_t rows)
{
    Box all;
    Box next;
    for (std::size_t i = 0; i < entries.size(); ++i)
    {
        if (i > 0 && i % rows == 0)
        {
            next = {all.width + LETTER_WIDTH, 0};
        }
        Box& box = entries[i].box;
        box.left = next.left;
        box.top = next.top;
        next.top += box.height;
        all.width = std::max(all.width, box.left + box.width);
        all.height = std::max(all.height, next.top);
    }
    return all;
}

/// Adds the legend below everything else, in as few rows as fit.
void
PlaceLegend(const Figure& figure, Layout& layout)
{
    const double room = layout.width - 2 * EDGE;
    layout.legend = LegendEntries(figure, room);
    std::size_t rows = 1;
    Box all = Stack(layout.legend, rows);
    while (all.width > room && rows < layout.legend.size())
    {
        all = Stack(layout.legend, ++rows);
    }
    for (Layout::Label& entry : layout.legend)
    {
        entry.box.left += (layout.width - all.width) / 2;
        entry.box.top += layout.height;
    }
    layout.height += all.height + EDGE / 2;
}

} // namespace

Layout
LayOut(const Figure& figure)
{
    Layout layout;
    layout.width = COLUMN_WIDTH * (IsWide(figure) ? 2 : 1);
    PlaceFrames(figure, FitY(figure, layout), layout);
    layout.x = FitX(figure, layout.frames.front().box.width);

    const Box& plots = layout.plots;
    layout.xLabel = WrapTo(figure.x.label, plots.width + 2 * RIGHT_MARGIN, 3);
    layout.height = plots.top + plots.height + TICK_LABEL_HEIGHT + TextHeight(layout.xLabel) + EDGE;
    layout.pointLabels = LabelPoints(figure.panels.front(), layout);
    if (layout.pointLabels.empty())
    {
        PlaceLegend(figure, layout);
    }
    layout.footnote = figure.footnote;
    layout.height += TextHeight(layout.footnote);
    return layout;
}

} // namespace fairsched::report
