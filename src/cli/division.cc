// SPDX-License-Identifier: GPL-2.0-only

#include "cli/division.h"

#include "fairsched/welfare/lotteries.h"
#include "study/report/text/table.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fairsched
{
namespace
{

using Json = nlohmann::ordered_json;
using Kind = Division::Kind;
using report::Table;

/// The file's name for a row or a column, after `noun` if it is only a number or there is none.
std::string
NameOf(const std::vector<std::string>& names, Eigen::Index index, const std::string& noun)
{
    const std::string name = names[index].empty() ? std::to_string(index + 1) : names[index];
    return ParseNumber(name) ? noun + " " + name : name;
}

std::string
Sentence(const UtilityTable& table, const Division& division, const Finding& finding)
{
    return Describe(finding,
                    {[&](UeId ue) { return NameOf(table.rowNames, ue - 1, "UE"); },
                     division.kind != Kind::SHARED_LOTTERY});
}

/// Over the UEs that some column is worth something to.
double
WelfareOf(const WelfareRule& rule, const UtilityTable& table, const Division& division)
{
    const std::vector<int> rows = ReachableRows(table.values);
    return rows.empty() ? 0 : rule.welfare(division.utilities(rows));
}

/// The items that a UE holds, or has a chance of.
std::vector<int>
ItemsOf(const Division& division, Eigen::Index ue)
{
    std::vector<int> items;
    for (int item = 0; item < division.holdings.cols(); ++item)
    {
        if (division.holdings(ue, item) > 1e-9)
        {
            items.push_back(item);
        }
    }
    return items;
}

std::string
Percent(double fraction)
{
    return fmt::format("{:.2f}%", 100 * fraction);
}

Table
ColumnTable(const UtilityTable& table, const Division& division)
{
    const bool shared = division.kind == Kind::SHARED_LOTTERY;
    Table columns{"",
                  {{shared ? "Beam" : "Item", "", false}, {shared ? "Share" : "Held by"}},
                  {{}}};
    for (int column = 0; column < division.holdings.cols(); ++column)
    {
        const double total = division.holdings.col(column).sum();
        columns.groups[0].rows.push_back(
            {{NameOf(table.columnNames, column, shared ? "beam" : "item")},
             {shared ? Percent(total) : fmt::format("{:.4g}", total)}});
    }
    return columns;
}

Table
UeTable(const UtilityTable& table, const Division& division)
{
    Table ues{"", {{"UE", "", false}, {"Utility"}}, {{}}};
    const bool ownItems = division.kind != Kind::SHARED_LOTTERY;
    ues.columns.insert(ues.columns.end(), ownItems ? 1 : 0, {"Items", "", false});
    for (int ue = 0; ue < division.utilities.size(); ++ue)
    {
        Table::Row& row = ues.groups[0].rows.emplace_back(
            Table::Row{{NameOf(table.rowNames, ue, "UE")},
                       {fmt::format("{:.6g}", division.utilities[ue])}});
        if (ownItems)
        {
            std::vector<std::string> items;
            for (const int item : ItemsOf(division, ue))
            {
                items.push_back(NameOf(table.columnNames, item, "item") +
                                (division.kind == Kind::BUNDLES
                                     ? ""
                                     : " (" + Percent(division.holdings(ue, item)) + ")"));
            }
            row.push_back({Join(items)});
        }
    }
    return ues;
}

std::string
Totals(const UtilityTable& table, const Division& division)
{
    std::vector<std::string> welfares;
    for (const WelfareRule& rule : WelfareRules())
    {
        welfares.push_back(fmt::format("{} {:.6g}", rule.name, WelfareOf(rule, table, division)));
    }
    std::string text = "Welfare (sum, least, geometric mean): " + Join(welfares) + "\n";
    text += division.loss ? fmt::format("Total loss: {:.6g}\n", *division.loss) : "";
    text += division.exposure ? fmt::format("Exposure asked for: {}\n", *division.exposure) : "";
    text += division.coreBound
                ? fmt::format("The most that a group could gain by leaving: a factor of {:.4g}\n",
                              *division.coreBound)
                : "";
    std::vector<std::string> leftOut;
    for (const int row : UnreachableRows(table.values))
    {
        leftOut.push_back(NameOf(table.rowNames, row, "UE"));
    }
    return text +
           (leftOut.empty() ? "" : "Left out for having only zeros: " + Join(leftOut) + "\n");
}

Table
AuditTable(const UtilityTable& table, const Division& division)
{
    Table audit{"", {{"Property", "", false}, {"Holds", "", false}, {"Finding", "", false}}, {{}}};
    for (const Finding& finding : division.audit)
    {
        audit.groups[0].rows.push_back(
            {{std::string(InfoOf(finding.property).title)},
             {finding.holds ? (*finding.holds ? "yes" : "no") : "unknown"},
             {Sentence(table, division, finding)}});
    }
    return audit;
}

template <typename Value>
Json
OrNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

Json
ListOf(const RealVector& values)
{
    return std::vector<double>(values.begin(), values.end());
}

Json
FromOne(std::vector<int> indices)
{
    for (int& index : indices)
    {
        ++index;
    }
    return indices;
}

Json
AuditJson(const UtilityTable& table, const Division& division)
{
    Json audit = Json::object();
    for (const Finding& finding : division.audit)
    {
        const PropertyInfo& info = InfoOf(finding.property);
        Json& entry = audit[std::string(info.name)];
        entry["holds"] = OrNull(finding.holds);
        entry["distance"] = finding.distance;
        entry["ue"] = OrNull(finding.ue);
        if (info.witness == Witness::PAIR)
        {
            entry["other_ue"] = OrNull(finding.otherUe);
        }
        if (info.witness == Witness::GROUP)
        {
            entry["group"] = finding.group;
        }
        if (finding.property == Property::CORE)
        {
            entry["bound"] = OrNull(division.coreBound);
        }
        entry["text"] = Sentence(table, division, finding);
    }
    return audit;
}

} // namespace

std::string
DivisionAsText(const UtilityTable& table, const Division& division)
{
    return Join({ToPlainText(ColumnTable(table, division)),
                 ToPlainText(UeTable(table, division)),
                 Totals(table, division),
                 ToPlainText(AuditTable(table, division))},
                "\n");
}

std::string
DivisionAsJson(const std::string& rule, const UtilityTable& table, const Division& division)
{
    Json json{{"rule", rule}, {"row_names", table.rowNames}, {"column_names", table.columnNames}};
    for (int row = 0; row < division.holdings.rows(); ++row)
    {
        switch (division.kind)
        {
        case Kind::SHARED_LOTTERY:
            json["lottery"] = ListOf(division.holdings.row(row));
            break;
        case Kind::OWN_LOTTERIES:
            json["lotteries"].push_back(ListOf(division.holdings.row(row)));
            break;
        case Kind::BUNDLES:
            json["bundles"].push_back(FromOne(ItemsOf(division, row)));
            break;
        }
    }
    if (division.loss)
    {
        json["loss"] = *division.loss;
    }
    if (division.exposure)
    {
        json["exposure"] = *division.exposure;
        json["holders"] = ListOf(division.holdings.colwise().sum());
    }
    json["utilities"] = ListOf(division.utilities);
    for (const WelfareRule& welfare : WelfareRules())
    {
        json["welfare"][std::string(welfare.name)] = WelfareOf(welfare, table, division);
    }
    json["left_out"] = FromOne(UnreachableRows(table.values));
    json["audit"] = AuditJson(table, division);
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace fairsched
