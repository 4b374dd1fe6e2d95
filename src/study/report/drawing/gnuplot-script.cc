// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/drawing/gnuplot-script.h"

#include "fairsched/base/text.h"
#include "study/report/drawing/plot-command.h"
#include "study/report/text/escape.h"

#include <fmt/format.h>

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
set clip two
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

constexpr auto RULES_BETWEEN_ROWS = R"(-0.5,1 scale 0 format "")";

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
    if (!layout.footnote.empty())
    {
        script +=
            fmt::format("  set label {} at {} right textcolor rgb \"#666666\"\n",
                        GnuplotString(layout.footnote),
                        At(layout, plots.left + plots.width, layout.height - LINE_HEIGHT + 4));
    }
    for (const auto& [box, text, series, flush] : layout.pointLabels)
    {
        script += fmt::format(
            "  set label {} at {} {} front\n",
            GnuplotString(text),
            At(layout, box.left + box.width * (flush + 1) / 2, box.top + box.height / 2),
            flush < 0   ? "left"
            : flush > 0 ? "right"
                        : "center");
    }
    for (const auto& [box, label, series, flush] : layout.legend)
    {
        const double middle = box.top + LINE_HEIGHT / 2;
        const double length = SAMPLE_WIDTH - 8;
        const Mark mark = series->mark;
        if (mark == Mark::JOINED_POINTS || mark == Mark::CURVE || mark == Mark::LEVELS)
        {
            script += fmt::format("  set arrow from {} to {} nohead {}\n",
                                  At(layout, box.left, middle),
                                  At(layout, box.left + length, middle),
                                  LineLook(series->style));
        }
        if (mark != Mark::LEVELS)
        {
            script += fmt::format("  set label \"\" at {} point {} front\n",
                                  At(layout, box.left + length / 2, middle),
                                  PointLook(series->style));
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
        layout.namedRows ? RULES_BETWEEN_ROWS : Ticks(layout.y, frame.leftmost));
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
    return script + "  " + PlotCommand(panel, firstBlock, layout) +
           "\n  unset label; unset arrow\n";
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
