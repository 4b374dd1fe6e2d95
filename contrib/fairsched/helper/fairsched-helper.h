// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/fairsched-cell.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"

namespace ns3
{

/// Builds radio cells. The settings come before Install: a later one is an error, since it would
/// have no effect.
class FairschedHelper
{
  public:
    FairschedHelper();

    /// NAME[+floors][:parameter=value], as `fairsched list` shows them.
    void SetScheduler(const std::string& scheduler);

    /// The least share of the slots for each UE, in the order of Install.
    void SetFloors(const std::vector<double>& shares);

    /// An attribute of FairschedCell.
    void SetCellAttribute(const std::string& name, const AttributeValue& value);

    /// An attribute of FairschedRadio.
    void SetRadioAttribute(const std::string& name, const AttributeValue& value);

    /// Each cell gets its own model of this type, with these pairs of attribute name and value.
    template <typename... Attributes>
    void SetPropagationLossModel(const std::string& type, Attributes&&... attributes)
    {
        RequireNoCells("the loss model");
        m_lossFactory = ObjectFactory(type, std::forward<Attributes>(attributes)...);
    }

    /// Writes the result files to this folder. It may come before or after Install.
    void EnableTraces(const std::string& folder);

    /// The nodes need mobility models by the time that the simulator runs.
    Ptr<FairschedCell> Install(Ptr<Node> baseStation, const NodeContainer& ues);

    /// For all cells so far. Returns the number of streams used.
    std::int64_t AssignStreams(std::int64_t stream);

  private:
    void RequireNoCells(const std::string& what) const;

    ObjectFactory m_cellFactory;
    ObjectFactory m_radioFactory;
    std::optional<ObjectFactory> m_lossFactory;
    std::vector<Ptr<FairschedCell>> m_cells;
};

} // namespace ns3
