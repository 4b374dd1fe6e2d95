// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/random.h"

#include "ns3/ptr.h"
#include "ns3/vector.h"

namespace ns3
{

class MobilityModel;
class PropagationLossModel;

/// A chain of ns-3's loss models, tuned to a cell's frequency.
class FairschedPathLoss
{
  public:
    /// A model that still has its stock frequency is given this one. Throws InputError for a model
    /// that was set to another.
    FairschedPathLoss(Ptr<PropagationLossModel> first, double frequencyHz);
    FairschedPathLoss(const FairschedPathLoss&) = delete;
    ~FairschedPathLoss();

    /// Also reaches the channel condition models, which ns-3's own AssignStreams leaves out.
    static std::int64_t AssignStreams(Ptr<PropagationLossModel> first, std::int64_t stream);

    /// Throws InputError where the model has no meaning.
    double RxPowerDbm(double txPowerDbm, Ptr<MobilityModel> base, Ptr<MobilityModel> ue) const;

    /// Whether every model is known to depend on the two positions alone.
    bool IsGeometric() const
    {
        return m_geometric;
    }

  private:
    Ptr<PropagationLossModel> m_first;
    bool m_geometric = true;
    bool m_needsHeights = false;
};

/// One UE's log-normal shadowing, whose correlation falls exponentially with the distance moved
/// (Gudmundson 1991).
class FairschedShadowing
{
  public:
    FairschedShadowing(const Vector& position, std::uint64_t seed);

    /// The shadowing there, with mean 0 and deviation 1.
    double MoveTo(const Vector& position, double correlationMetres);

  private:
    Vector m_position;
    fairsched::Random m_random;
    double m_value;
};

} // namespace ns3
