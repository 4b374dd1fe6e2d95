// SPDX-License-Identifier: GPL-2.0-only

#include "study/statistics/figures.h"

#include <set>

namespace fairsched
{

std::vector<std::size_t>
FigureColumns(const ResultReader& table)
{
    const std::set<std::string_view>
        labels{"answer", "best_beam", "cell", "correct", "leader", "note", "slot", "ue"};
    std::vector<std::size_t> columns;
    for (const std::string& name : table.Columns())
    {
        const bool namesUe = name.size() > 3 && name.substr(name.size() - 3) == "_ue";
        if (labels.count(name) == 0 && !namesUe)
        {
            columns.push_back(table.Column(name));
        }
    }
    return columns;
}

Extras
AuditColumns(ResultReader& table)
{
    Extras extras;
    for (const std::string& name : table.Columns())
    {
        if (name.rfind("audit_", 0) == 0)
        {
            extras.push_back({name, table.Optional(table.Column(name))});
        }
    }
    return extras;
}

std::optional<double>
RunMean::EndRun()
{
    if (m_weight == 0)
    {
        return std::nullopt;
    }
    const double value = m_mean;
    m_sample.Add(value);
    m_mean = 0;
    m_weight = 0;
    return value;
}

} // namespace fairsched
