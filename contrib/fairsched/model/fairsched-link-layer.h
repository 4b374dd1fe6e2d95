// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched-radio.h"
#include "fairsched/station/station.h"

namespace ns3
{

/// Stands between a radio cell and its radio where rates depend on the past, through late channel
/// reports and retransmissions. As a Channel it gives the rates that the base station expects.
class FairschedLinkLayer : public Object, public fairsched::Channel
{
  public:
    /// Comes after the radio has started. Throws InputError if the two do not suit each other.
    virtual void Start(Ptr<FairschedRadio> radio, Time slotLength, std::uint64_t seed) = 0;

    /// Comes after the radio's AddLink. Throws InputError.
    virtual void AddLink() = 0;

    virtual bool HasSignal(fairsched::Ue ue) const = 0;

    /// Gives the station the feedback that is due. Returns the UE, if any, whose retransmission
    /// takes this slot.
    virtual std::optional<fairsched::Ue> BeginSlot(fairsched::Station& station) = 0;

    /// The UE has the slot just begun. Returns the rate that it decodes, which is 0 on a failure.
    virtual double Transmit(fairsched::Ue ue, fairsched::SlotCount slot) = 0;
};

} // namespace ns3
