// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/input-error.h"
#include "fairsched/base/text.h"

namespace fairsched
{

/// The names in a table of entries that have a `name`.
template <typename Table>
std::vector<std::string>
NamesOf(const Table& table)
{
    std::vector<std::string> names;
    for (const auto& entry : table)
    {
        names.emplace_back(entry.name);
    }
    return names;
}

/// The entry with this name in any letter case; an InputError that suggests the nearest otherwise.
template <typename Table>
const typename Table::value_type&
FindByName(const Table& table, std::string_view name, std::string_view what)
{
    const std::string wanted = Lowercase(Trim(name));
    for (const auto& entry : table)
    {
        if (Lowercase(entry.name) == wanted)
        {
            return entry;
        }
    }
    throw InputError(DescribeUnknown(what, name, NamesOf(table)));
}

} // namespace fairsched
