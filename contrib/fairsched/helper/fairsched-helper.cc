// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-helper.h"

#include "fairsched/base/text.h"
#include "fairsched/schedulers/scheduler-table.h"

#include "ns3/pointer.h"
#include "ns3/string.h"

namespace ns3
{

FairschedHelper::FairschedHelper()
{
    m_cellFactory.SetTypeId(FairschedCell::GetTypeId());
    m_radioFactory.SetTypeId(FairschedRadio::GetTypeId());
}

void
FairschedHelper::SetScheduler(const std::string& scheduler)
{
    FairschedChecked([&] { fairsched::ParseScheduler(scheduler); });
    SetCellAttribute("Scheduler", StringValue(scheduler));
}

void
FairschedHelper::SetFloors(const std::vector<double>& shares)
{
    std::vector<std::string> texts;
    for (const double share : shares)
    {
        texts.push_back(fairsched::FormatNumber(share));
    }
    SetCellAttribute("Floors", StringValue(fairsched::Join(texts)));
}

void
FairschedHelper::SetCellAttribute(const std::string& name, const AttributeValue& value)
{
    RequireNoCells(name);
    m_cellFactory.Set(name, value);
}

void
FairschedHelper::SetRadioAttribute(const std::string& name, const AttributeValue& value)
{
    RequireNoCells(name);
    m_radioFactory.Set(name, value);
}

void
FairschedHelper::EnableTraces(const std::string& folder)
{
    m_cellFactory.Set("Output", StringValue(folder));
    for (const auto& cell : m_cells)
    {
        cell->SetAttribute("Output", StringValue(folder));
    }
}

Ptr<FairschedCell>
FairschedHelper::Install(Ptr<Node> baseStation, const NodeContainer& ues)
{
    if (m_lossFactory)
    {
        m_radioFactory.Set("PropagationLossModel", PointerValue(m_lossFactory->Create()));
    }
    const auto cell = m_cellFactory.Create<FairschedCell>();
    cell->Install(baseStation, m_radioFactory.Create<FairschedRadio>());
    for (auto node = ues.Begin(); node != ues.End(); ++node)
    {
        cell->AddUe(*node);
    }
    m_cells.push_back(cell);
    return cell;
}

std::int64_t
FairschedHelper::AssignStreams(std::int64_t stream)
{
    std::int64_t used = 0;
    for (const auto& cell : m_cells)
    {
        used += cell->AssignStreams(stream + used);
    }
    return used;
}

void
FairschedHelper::RequireNoCells(const std::string& what) const
{
    if (!m_cells.empty())
    {
        FairschedFail(fairsched::InputError(
            what,
            " was set after Install. Set it before, or use a new helper for another cell"));
    }
}

} // namespace ns3
