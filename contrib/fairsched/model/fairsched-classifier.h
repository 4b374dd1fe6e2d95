// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/address.h"
#include "ns3/net-device.h"

#include <map>
#include <optional>
#include <vector>

namespace ns3
{

class QueueItem;

/// Finds the UE that an IPv4 or IPv6 packet is for.
class FairschedClassifier
{
  public:
    /// What an IP packet's headers say.
    struct Datagram
    {
        std::optional<std::size_t> device; ///< In the order of Add, if it is for one of them.
        bool toAll = false;                ///< A broadcast or a multicast.
        std::uint32_t payloadBytes = 0;    ///< Less the IP header, and UDP's or TCP's.
    };

    /// Its addresses may be assigned later.
    void Add(Ptr<NetDevice> device);

    /// For a packet with its IP header on.
    Datagram Read(const Packet& packet, std::uint16_t protocol);

    /// For a packet on its way into a queue disc.
    Datagram Read(const QueueItem& item);

  private:
    template <typename IpHeader>
    Datagram Read(const IpHeader& header, const Packet& transport);

    void LearnAddresses();

    std::vector<Ptr<NetDevice>> m_devices;
    std::map<Address, std::optional<std::size_t>> m_owners; ///< A subnet's broadcast has none.
};

} // namespace ns3
