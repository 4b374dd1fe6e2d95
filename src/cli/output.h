// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/report/text/table.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <optional>

// What solve, metrics and divide print with.

namespace fairsched
{

using Json = nlohmann::ordered_json;
using report::Table;

template <typename Value>
Json
OrNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

/// The numbers of an Eigen vector.
template <typename Vector>
Json
ListOf(const Vector& values)
{
    return std::vector<double>(values.begin(), values.end());
}

/// Names come from users' files, so bytes that are not UTF-8 are replaced.
inline std::string
ToText(const Json& json)
{
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

inline std::string
ToText(std::vector<Table::Column> columns, std::vector<Table::Row> rows)
{
    return ToPlainText(Table{"", std::move(columns), {{"", std::move(rows)}}});
}

/// A column that is aligned to the left.
inline Table::Column
WordColumn(std::string heading)
{
    return {std::move(heading), "", false};
}

inline std::string
Percent(double fraction)
{
    return fmt::format("{:.2f}%", 100 * fraction);
}

} // namespace fairsched
