// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-path-loss.h"

#include "fairsched/base/input-error.h"

#include "ns3/channel-condition-model.h"
#include "ns3/double.h"
#include "ns3/mobility-model.h"
#include "ns3/pointer.h"
#include "ns3/propagation-loss-model.h"

#include <cmath>
#include <set>

namespace ns3
{

using fairsched::InputError;

namespace
{

constexpr auto OKUMURA_HATA = "ns3::OkumuraHataPropagationLossModel";

bool
DependsOnPositionsAlone(const std::string& type)
{
    static const std::set<std::string> types{OKUMURA_HATA,
                                             "ns3::Cost231PropagationLossModel",
                                             "ns3::FriisPropagationLossModel",
                                             "ns3::LogDistancePropagationLossModel",
                                             "ns3::RangePropagationLossModel",
                                             "ns3::ThreeLogDistancePropagationLossModel",
                                             "ns3::TwoRayGroundPropagationLossModel"};
    return types.count(type) > 0;
}

void
Tune(PropagationLossModel& model, double frequencyHz)
{
    const TypeId type = model.GetInstanceTypeId();
    TypeId::AttributeInformation info;
    DoubleValue current;
    if (!type.LookupAttributeByName("Frequency", &info) || !info.accessor->Get(&model, current))
    {
        return;
    }
    const auto stock = DynamicCast<const DoubleValue>(info.originalInitialValue);
    if (std::abs(current.Get() / frequencyHz - 1) > 1e-9 && stock && current.Get() != stock->Get())
    {
        throw InputError(type.GetName(),
                         " has a Frequency of ",
                         current.Get(),
                         " Hz, but the cell's is ",
                         frequencyHz,
                         " Hz; set only the cell's");
    }
    model.SetAttribute("Frequency", DoubleValue(frequencyHz));
}

} // namespace

FairschedPathLoss::FairschedPathLoss(Ptr<PropagationLossModel> first, double frequencyHz)
    : m_first(first)
{
    for (auto model = first; model; model = model->GetNext())
    {
        const std::string type = model->GetInstanceTypeId().GetName();
        m_geometric = m_geometric && DependsOnPositionsAlone(type);
        m_needsHeights = m_needsHeights || type == OKUMURA_HATA ||
                         type == "ns3::ThreeGppRmaPropagationLossModel";
        Tune(*model, frequencyHz);
    }
}

FairschedPathLoss::~FairschedPathLoss() = default;

std::int64_t
FairschedPathLoss::AssignStreams(Ptr<PropagationLossModel> first, std::int64_t stream)
{
    std::int64_t used = first->AssignStreams(stream);
    for (auto model = first; model; model = model->GetNext())
    {
        PointerValue conditions;
        if (model->GetAttributeFailSafe("ChannelConditionModel", conditions) &&
            conditions.Get<ChannelConditionModel>())
        {
            used += conditions.Get<ChannelConditionModel>()->AssignStreams(stream + used);
        }
    }
    return used;
}

double
FairschedPathLoss::RxPowerDbm(double txPowerDbm,
                              Ptr<MobilityModel> base,
                              Ptr<MobilityModel> ue) const
{
    if (m_needsHeights && std::min(base->GetPosition().z, ue->GetPosition().z) <= 0)
    {
        throw InputError("the loss model needs heights above 0, but the base station is at z = ",
                         base->GetPosition().z,
                         " and a UE at z = ",
                         ue->GetPosition().z);
    }
    const double powerDbm = m_first->CalcRxPower(txPowerDbm, base, ue);
    if (!(powerDbm < 1000))
    {
        throw InputError("the loss model has no usable value for a UE ",
                         ue->GetDistanceFrom(base),
                         " m from the base station");
    }
    return powerDbm;
}

FairschedShadowing::FairschedShadowing(const Vector& position, std::uint64_t seed)
    : m_position(position),
      m_random(seed),
      m_value(m_random.Normal())
{
}

double
FairschedShadowing::MoveTo(const Vector& position, double correlationMetres)
{
    const double metres = CalculateDistance(m_position, position);
    if (metres > 0)
    {
        const double correlation = std::exp(-metres / correlationMetres);
        m_value =
            correlation * m_value + std::sqrt(1 - correlation * correlation) * m_random.Normal();
        m_position = position;
    }
    return m_value;
}

} // namespace ns3
