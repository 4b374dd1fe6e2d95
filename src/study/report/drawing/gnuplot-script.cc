// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/drawing/gnuplot-script.h"

#include "fairsched/base/text.h"
#include "study/report/text/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fairsched::report
{
namespace
{

/// Makes a narrow figure fill one column of a two-column paper.
constexpr double PIXELS_PER_INCH = 460 / 3.5;

constexpr auto PREAMBLE = R"(# To draw it again: gnuplot {name}.gp
reset
set encoding utf8
data = "{name}.dat"
xlabel = {xLabel}
ylabel = {yLabel}
set xrange [{x}]
set yrange [{y}]
)";

constexpr auto LOOK = R"(unset key
set border 3 lc rgb "#555555" lw 0.8
set tics nomirror out scale 0.5,0 textcolor rgb "#333333"
set grid xtics ytics back lt 1 lc rgb "#e6e6e6" lw 0.6
set errorbars small
set boxwidth 0.7 absolute

do for [format in "svg pdf"] {{
  if (format eq "svg") {{
    set terminal svg noenhanced size {width:.0f},{height:.0f} font "sans-serif,{font}" background "white"
    marker = 0.9; lift = 0.4
  }} else {{
    set terminal pdfcairo noenhanced size {widthIn:.3f}in,{heightIn:.3f}in font "sans-serif,{font}" \
      fontscale {fontScale:.3f} linewidth {pointsPerPixel:.3f} dashlength 1
    marker = 0.72; lift = 0.2
  }}
  set xtics offset 0,lift
  set output "{name}.".format
  set multiplot
)";

std::string
Range(const Scale& scale)
{
    return fmt::format("{:.10g}:{:.10g}", scale.from, scale.to);
}

/// Only for numbers: gnuplot takes a tick's label for a printf format, and cuts it short.
std::string
Ticks(const Scale& scale, bool labelled)
{
    std::vector<std::string> ticks;
    for (const Tick& tick : scale.ticks)
    {
        ticks.push_back(fmt::format("\"{}\" {:.10g}", labelled ? tick.label : "", tick.value));
    }
    return '(' + Join(ticks) + ')';
}

/// Defines X() or Y(), through which all data goes.
std::string
Placement(char axis, const Scale& scale)
{
    if (!scale.logarithmic)
    {
        return fmt::format("{}(v) = v\n", axis);
    }
    return fmt::format("set logscale {0}\n{1}(v) = v > {2:.10g} ? v : {2:.10g}\n",
                       Lowercase({&axis, 1}),
                       axis,
                       scale.least);
}

std::string
Line(const Style& style, double width = 1.6)
{
    return fmt::format("lc rgb \"{}\" lw {} dt {}", style.colour, width, style.dashes);
}

std::string
Point(const Style& style, double size = 1)
{
    // Triangles and diamonds have less ink than the squares around them.
    const bool slight = style.marker >= Marker::OPEN_TRIANGLE;
    const bool square = style.marker == Marker::SQUARE || style.marker == Marker::OPEN_SQUARE;
    return fmt::format("lc rgb \"{}\" lw 1.3 pt {} ps {:.2f}*marker",
                       style.colour,
                       static_cast<int>(style.marker),
                       size * (slight   ? 0.9
                               : square ? 0.75
                                        : 0.85));
}

/// Of series that are one point each, those under others are drawn larger so that they show.
double
MarkerSize(const Panel& panel, std::size_t index, const Layout& layout)
{
    const Box& box = layout.frames.front().box;
    const Datum& own = panel.series[index].data.front();
    const auto covers = [&](const Series& other) {
        const Datum& datum = other.data.front();
        const double across = layout.x.Position(datum.x.value) - layout.x.Position(own.x.value);
        const double up = layout.y.Position(datum.y.value) - layout.y.Position(own.y.value);
        return other.data.size() == 1 && std::hypot(across * box.width, up * box.height) < 5;
    };
    if (panel.series[index].data.size() > 1)
    {
        return 1;
    }
    const auto above = std::count_if(panel.series.begin() + index + 1, panel.series.end(), covers);
    return 1.25 * std::sqrt(1 + 1.8 * static_cast<double>(above));
}

/// The clauses of one plot command, in the order in which they cover each other.
struct Layers
{
    std::vector<std::string> areas;
    std::vector<std::string> lines;
    std::vector<std::string> markers;
};

void
AddSeries(const Panel& panel, std::size_t index, int block, const Layout& layout, Layers& layers)
{
    const Series& series = panel.series[index];
    const Style& style = series.style;
    const auto clause = [&](std::string_view columns, const std::string& look) {
        return fmt::format("data index {} {} with {}", block, columns, look);
    };
    const auto varies = [&](Coordinate Datum::*which) {
        return std::any_of(series.data.begin(), series.data.end(), [&](const Datum& datum) {
            return (datum.*which).low < (datum.*which).high;
        });
    };
    const auto addIntervals = [&](const char* colour) {
        const std::string look = "vectors nohead " + Line({colour}, 1.1);
        if (varies(&Datum::y))
        {
            layers.lines.push_back(clause("using (X($1)):(Y($3)):(0):(Y($4)-Y($3))", look));
        }
        if (varies(&Datum::x))
        {
            layers.lines.push_back(clause("using (X($5)):(Y($2)):(X($6)-X($5)):(0)", look));
        }
    };
    const std::string values = "using (X($1)):(Y($2))";

    switch (series.mark)
    {
    case Mark::JOINED_POINTS:
        layers.lines.push_back(clause(values, "lines " + Line(style)));
        [[fallthrough]];
    case Mark::POINTS:
        addIntervals(style.colour);
        layers.markers.push_back(
            clause(values, "points " + Point(style, MarkerSize(panel, index, layout))));
        break;
    case Mark::CURVE: {
        if (varies(&Datum::y))
        {
            layers.areas.push_back(
                clause("using (X($1)):(Y($3)):(Y($4))",
                       fmt::format("filledcurves fc rgb \"{}\" fs transparent solid 0.16 noborder",
                                   style.colour)));
        }
        layers.lines.push_back(clause(values, "lines " + Line(style)));
        // The curves take turns with their markers, so that each shows where they coincide.
        const std::size_t period = (series.data.size() + 3) / 4;
        const std::size_t phase = (2 * index + 1) * period / (2 * panel.series.size());
        layers.markers.push_back(clause(fmt::format("every {}::{} {}", period, phase, values),
                                        "points " + Point(style, 0.9)));
        break;
    }
    case Mark::BARS:
        layers.areas.push_back(
            clause(values, fmt::format("boxes fc rgb \"{}\" fs solid 0.6 noborder", style.colour)));
        addIntervals(style.colour);
        break;
    case Mark::LEVELS:
        layers.lines.push_back(
            clause("using (X($1)-0.45):(Y($2)):(0.9):(0)", "vectors nohead " + Line(style, 2)));
        break;
    case Mark::DOTS:
        layers.markers.push_back(clause(values, "points " + Point(style, 0.4)));
        break;
    }
}

std::string
At(const Layout& layout, double left, double top)
{
    return fmt::format("screen {:.4f},{:.4f}", left / layout.width, 1 - top / layout.height);
}

std::string
AxisLabelsAndLegend(const Layout& layout)
{
    const Box& plots = layout.plots;
    std::string script = fmt::format(
        "  set label xlabel at {} center\n  set label ylabel at {} center rotate by 90\n",
        At(layout, plots.left + plots.width / 2, plots.top + plots.height + 2 * LINE_HEIGHT + 2),
        At(layout, LINE_HEIGHT - 2, plots.top + plots.height / 2));
    for (const auto& [box, text, series, flushRight] : layout.pointLabels)
    {
        script += fmt::format(
            "  set label {} at {} {} front\n",
            GnuplotString(text),
            At(layout, box.left + (flushRight ? box.width : 0), box.top + box.height / 2),
            flushRight ? "right" : "left");
    }
    for (const auto& [box, label, series, flushRight] : layout.legend)
    {
        const double middle = box.top + LINE_HEIGHT / 2;
        const double length = SAMPLE_WIDTH - 8;
        const Mark mark = series->mark;
        if (mark == Mark::JOINED_POINTS || mark == Mark::CURVE || mark == Mark::LEVELS)
        {
            script += fmt::format("  set arrow from {} to {} nohead {}\n",
                                  At(layout, box.left, middle),
                                  At(layout, box.left + length, middle),
                                  Line(series->style));
        }
        if (mark != Mark::LEVELS)
        {
            script += fmt::format("  set label \"\" at {} point {} front\n",
                                  At(layout, box.left + length / 2, middle),
                                  Point(series->style));
        }
        script += fmt::format("  set label {} at {}\n",
                              GnuplotString(label),
                              At(layout, box.left + SAMPLE_WIDTH, middle));
    }
    return script;
}

std::string
PanelScript(const Panel& panel, const Layout::Frame& frame, const Layout& layout, int firstBlock)
{
    const Box& box = frame.box;
    std::string script = fmt::format(
        "\n  set lmargin at screen {:.4f}; set rmargin at screen {:.4f}\n"
        "  set tmargin at screen {:.4f}; set bmargin at screen {:.4f}\n  set ytics {}\n",
        box.left / layout.width,
        (box.left + box.width) / layout.width,
        1 - box.top / layout.height,
        1 - (box.top + box.height) / layout.height,
        Ticks(layout.y, frame.leftmost && !layout.namedRows));
    if (frame.leftmost && layout.namedRows)
    {
        for (const Tick& row : layout.y.ticks)
        {
            const double middle = box.top + box.height * (1 - layout.y.Position(row.value));
            const double top = middle - LINE_HEIGHT * (LineCount(row.label) - 1) / 2;
            script += fmt::format("  set label {} at {} right\n",
                                  GnuplotString(row.label),
                                  At(layout, box.left - 8, top));
        }
    }
    if (!frame.title.empty())
    {
        script +=
            fmt::format("  set label {} at {}\n",
                        GnuplotString(frame.title),
                        At(layout, box.left, box.top + 6 - LINE_HEIGHT * LineCount(frame.title)));
    }
    Layers layers;
    for (std::size_t i = 0; i < panel.series.size(); ++i)
    {
        AddSeries(panel, i, firstBlock + static_cast<int>(i), layout, layers);
    }
    std::vector<std::string> clauses = layers.areas;
    clauses.insert(clauses.end(), layers.lines.begin(), layers.lines.end());
    clauses.insert(clauses.end(), layers.markers.begin(), layers.markers.end());
    return script + "  plot " + Join(clauses, ", \\\n       ") + "\n  unset label; unset arrow\n";
}

} // namespace

std::string
ScriptHeading(const std::string& name)
{
    return fmt::format("# fairsched replaces {}.gp with each report. Edit a copy.", name);
}

std::string
GnuplotScript(const Figure& figure, const Layout& layout)
{
    std::string script = ScriptHeading(figure.name) + '\n';
    script += fmt::format(PREAMBLE,
                          fmt::arg("name", figure.name),
                          fmt::arg("xLabel", GnuplotString(layout.xLabel)),
                          fmt::arg("yLabel", GnuplotString(layout.yLabel)),
                          fmt::arg("x", Range(layout.x)),
                          fmt::arg("y", Range(layout.y)));
    script += Placement('X', layout.x) + Placement('Y', layout.y);
    script += "set xtics " + Ticks(layout.x, true) + '\n';
    script += fmt::format(LOOK,
                          fmt::arg("name", figure.name),
                          fmt::arg("font", FONT_SIZE),
                          fmt::arg("width", layout.width),
                          fmt::arg("height", layout.height),
                          fmt::arg("widthIn", layout.width / PIXELS_PER_INCH),
                          fmt::arg("heightIn", layout.height / PIXELS_PER_INCH),
                          fmt::arg("fontScale", 54 / PIXELS_PER_INCH),
                          fmt::arg("pointsPerPixel", 2 * 72 / PIXELS_PER_INCH));
    script += AxisLabelsAndLegend(layout);
    int block = 0;
    for (std::size_t i = 0; i < figure.panels.size(); ++i)
    {
        script += PanelScript(figure.panels[i], layout.frames[i], layout, block);
        block += static_cast<int>(figure.panels[i].series.size());
    }
    return script + "  unset multiplot\n  unset output\n}\n";
}

std::string
GnuplotData(const Figure& figure)
{
    std::string data =
        fmt::format("# x: {}\n# y: {}\n", Printable(figure.x.label), Printable(figure.y.label));
    for (std::size_t row = 0; row < figure.y.rows.size(); ++row)
    {
        data += fmt::format("# y = {}: {}\n", row, Printable(figure.y.rows[row]));
    }
    data += "# Columns: x, y, then the 95% intervals: y low, y high, x low, x high\n";
    for (const Panel& panel : figure.panels)
    {
        for (const Series& series : panel.series)
        {
            const auto separator = panel.title.empty() || series.label.empty() ? "" : ": ";
            data += "# Series " + Printable(panel.title + separator + series.label) + '\n';
            for (const auto& [x, y] : series.data)
            {
                data += fmt::format("{:.9g}\t{:.7g}\t{:.7g}\t{:.7g}\t{:.9g}\t{:.9g}\n",
                                    x.value,
                                    y.value,
                                    y.low,
                                    y.high,
                                    x.low,
                                    x.high);
            }
            data += "\n\n";
        }
    }
    return data;
}

} // namespace fairsched::report
