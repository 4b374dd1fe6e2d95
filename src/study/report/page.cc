// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/page.h"

#include "study/report/lists.h"
#include "study/report/text/escape.h"

#include <fmt/format.h>
#include <kainjow/mustache.hpp>

namespace fairsched::report
{
namespace
{

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;

/// The files in templates/ by name, as the build embeds them.
const std::map<std::string, std::string> TEMPLATES{
#include "report-templates.inc"
};

template <typename Items, typename Convert>
Data
ListOf(const Items& items, Convert convert)
{
    kainjow::mustache::list list;
    for (const auto& item : items)
    {
        list.emplace_back(convert(item));
    }
    return list;
}

/// Mustache takes an empty string for true.
Data
Text(std::string_view text)
{
    return text.empty() ? Data(false) : Data(Printable(text));
}

/// As an image, an SVG can neither run anything nor disturb the page.
std::string
DataUrl(const std::string& svg)
{
    std::string url = "data:image/svg+xml,";
    for (const char letter : svg)
    {
        if (std::string_view("%#&\"<>").find(letter) != std::string_view::npos)
        {
            url += fmt::format("%{:02X}", letter);
        }
        else
        {
            url += letter == '\n' || letter == '\t' ? ' ' : letter;
        }
    }
    return url;
}

Data
StatementData(const Statement& statement)
{
    return Object{{"topic", Text(statement.topic)},
                  {"text", Text(statement.text)},
                  {"warns", statement.warns}};
}

Data
TableData(const Table& table, const std::string& sectionTitle)
{
    const auto column = [](const Table::Column& column) {
        return Object{{"heading", Text(column.heading)},
                      {"unit", Text(column.unit)},
                      {"numeric", column.numeric}};
    };
    const std::vector<int> widths = IntervalWidths(table);
    const auto row = [&](const Table::Row& cells) {
        const auto cell = [&](const Table::Cell& cell) {
            const std::size_t i = &cell - cells.data();
            return Object{{"text", Text(cell.text)},
                          {"interval", cell.interval},
                          {"width", Text(widths[i] > 0 ? std::to_string(widths[i]) : "")},
                          {"strong", cell.strong},
                          {"numeric", table.columns[i].numeric}};
        };
        return Object{{"cells", ListOf(cells, cell)}};
    };
    const auto group = [&](const Table::Group& group) {
        return Object{{"heading", Text(group.heading)}, {"rows", ListOf(group.rows, row)}};
    };
    return Object{{"title", Text(table.title == sectionTitle ? "" : table.title)},
                  {"span", std::to_string(table.columns.size())},
                  {"columns", ListOf(table.columns, column)},
                  {"groups", ListOf(table.groups, group)},
                  {"notes", Text(Join(table.notes, " "))}};
}

Data
FiguresData(const std::vector<Figure>& figures, const Page& page)
{
    kainjow::mustache::list list;
    for (const Figure& figure : figures)
    {
        if (const auto svg = page.svgs.find(figure.name); svg != page.svgs.end())
        {
            list.emplace_back(Object{{"name", figure.name},
                                     {"title", Text(figure.title)},
                                     {"caption", Text(figure.caption)},
                                     {"wide", IsWide(figure)},
                                     {"url", DataUrl(svg->second)}});
        }
    }
    return list;
}

Data
ChapterData(const Chapter& chapter, const Page& page)
{
    const auto section = [&](const Section& section) {
        const auto table = [&](const Table& table) { return TableData(table, section.title); };
        return Object{{"title", Text(section.title)},
                      {"folded", section.folded},
                      {"tables", ListOf(section.tables, table)},
                      {"figures", FiguresData(section.figures, page)},
                      {"statements", ListOf(section.statements, StatementData)}};
    };
    return Object{{"title", Text(chapter.title)},
                  {"statements", ListOf(chapter.findings, StatementData)},
                  {"figures", FiguresData(chapter.keyFigure, page)},
                  {"sections", ListOf(chapter.sections, section)}};
}

} // namespace

std::string
RenderPage(const Page& page)
{
    const auto chapter = [&](const Chapter& chapter) { return ChapterData(chapter, page); };
    const std::vector<Chapter> points(page.chapters.begin() + 1, page.chapters.end());
    Object data{{"study", Text(page.title)},
                {"byline", Text(page.byline)},
                {"problem", Text(page.problem.value_or(""))},
                {"facts", ListOf(page.facts, StatementData)},
                {"overview", chapter(page.chapters.front())},
                {"isSweep", !points.empty()},
                {"omitsPoints", points.size() < page.pointCount},
                {"points", ListOf(points, chapter)},
                {"hasConfig", !page.configIni.empty()},
                {"config", ListOf(Split(page.configIni, '\n'), Text)}};

    for (const auto& [name, text] : TEMPLATES)
    {
        data[name] = kainjow::mustache::partial([text = text] { return text; });
    }
    return kainjow::mustache::mustache(TEMPLATES.at("page.html")).render(data);
}

} // namespace fairsched::report
