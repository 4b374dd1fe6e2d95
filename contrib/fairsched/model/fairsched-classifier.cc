// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-classifier.h"

#include "ns3/ipv4-l3-protocol.h"
#include "ns3/ipv4-queue-disc-item.h"
#include "ns3/ipv6-l3-protocol.h"
#include "ns3/ipv6-queue-disc-item.h"
#include "ns3/node.h"

#include <algorithm>

namespace ns3
{
namespace
{

constexpr std::uint8_t TCP = 6;
constexpr std::uint8_t UDP = 17;

/// 0 for a fragment that has no transport header.
std::uint8_t
TransportOf(const Ipv4Header& header)
{
    return header.GetFragmentOffset() == 0 ? header.GetProtocol() : 0;
}

std::uint8_t
TransportOf(const Ipv6Header& header)
{
    return header.GetNextHeader();
}

std::uint32_t
PayloadBytes(std::uint8_t protocol, const Packet& transport)
{
    std::uint32_t headerBytes = protocol == UDP ? 8 : 0;
    if (protocol == TCP)
    {
        std::uint8_t start[13] = {};
        transport.CopyData(start, sizeof start);
        headerBytes = 4 * (start[12] >> 4); // The data offset (RFC 9293).
    }
    return transport.GetSize() - std::min(headerBytes, transport.GetSize());
}

} // namespace

void
FairschedClassifier::Add(Ptr<NetDevice> device)
{
    m_devices.push_back(device);
}

template <typename IpHeader>
FairschedClassifier::Datagram
FairschedClassifier::Read(const IpHeader& header, const Packet& transport)
{
    const std::uint32_t payloadBytes = PayloadBytes(TransportOf(header), transport);
    if (header.GetDestination().IsMulticast())
    {
        return {std::nullopt, true, payloadBytes};
    }
    auto owner = m_owners.find(header.GetDestination());
    if (owner == m_owners.end())
    {
        LearnAddresses();
        owner = m_owners.find(header.GetDestination());
    }
    return owner == m_owners.end() ? Datagram{}
                                   : Datagram{owner->second, !owner->second, payloadBytes};
}

FairschedClassifier::Datagram
FairschedClassifier::Read(const Packet& packet, std::uint16_t protocol)
{
    const auto read = [&](auto header) {
        Packet transport = packet;
        transport.RemoveHeader(header);
        return Read(header, transport);
    };
    if (protocol == Ipv4L3Protocol::PROT_NUMBER)
    {
        return read(Ipv4Header());
    }
    return protocol == Ipv6L3Protocol::PROT_NUMBER ? read(Ipv6Header()) : Datagram{};
}

FairschedClassifier::Datagram
FairschedClassifier::Read(const QueueItem& item)
{
    if (const auto* ipv4 = dynamic_cast<const Ipv4QueueDiscItem*>(&item))
    {
        return Read(ipv4->GetHeader(), *item.GetPacket());
    }
    const auto* ipv6 = dynamic_cast<const Ipv6QueueDiscItem*>(&item);
    return ipv6 ? Read(ipv6->GetHeader(), *item.GetPacket()) : Datagram{};
}

void
FairschedClassifier::LearnAddresses()
{
    m_owners[Ipv4Address::GetBroadcast()] = std::nullopt;
    for (std::size_t index = 0; index < m_devices.size(); ++index)
    {
        const auto forEachAddress = [device = m_devices[index]](auto ip, const auto& action) {
            const int interface = ip ? ip->GetInterfaceForDevice(device) : -1;
            for (std::uint32_t i = 0; interface >= 0 && i < ip->GetNAddresses(interface); ++i)
            {
                action(ip->GetAddress(interface, i));
            }
        };
        const Ptr<Node> node = m_devices[index]->GetNode();
        forEachAddress(node->GetObject<Ipv4>(), [&](const Ipv4InterfaceAddress& address) {
            m_owners[address.GetBroadcast()] = std::nullopt;
            m_owners[address.GetLocal()] = index;
        });
        forEachAddress(node->GetObject<Ipv6>(), [&](const Ipv6InterfaceAddress& address) {
            m_owners[address.GetAddress()] = index;
        });
    }
}

} // namespace ns3
