// SPDX-License-Identifier: GPL-2.0-only
// How FairschedDownlink counts its packets for the result files.

#include "fairsched-downlink.h"

#include "ns3/application.h"
#include "ns3/simulator.h"

namespace ns3
{

using namespace fairsched;

namespace
{

void
CountReceived(FairschedTrafficTally* tally,
              Time warmUpEnd,
              Ptr<const Packet> packet,
              const Address& from,
              const Address& to)
{
    if (Simulator::Now() > warmUpEnd)
    {
        *tally->receivedPayloadBytes += packet->GetSize();
    }
}

} // namespace

void
FairschedDownlink::ConnectApplications(Bearer& bearer)
{
    // Only an application knows which of TCP's bytes were new.
    const Ptr<Node> node = bearer.device->GetNode();
    const auto count = MakeBoundCallback(&CountReceived, &bearer.tally, m_warmUpEnd);
    for (std::uint32_t i = 0; i < node->GetNApplications(); ++i)
    {
        if (node->GetApplication(i)->TraceConnectWithoutContext("RxWithAddresses", count))
        {
            bearer.tally.receivedPayloadBytes = 0;
        }
    }
}

FairschedDownlink::Ticket
FairschedDownlink::Offer(std::size_t bearer, std::uint32_t bytes, std::uint32_t payloadBytes)
{
    FairschedTrafficTally& tally = m_bearers[bearer].tally;
    const Ticket ticket{bearer, Simulator::Now()};
    tally.offeredBytes += bytes;
    if (ticket.offered >= m_warmUpEnd)
    {
        ++tally.offeredPackets;
        *tally.offeredPayloadBytes += payloadBytes;
    }
    return ticket;
}

void
FairschedDownlink::CountDelivery(const Ticket& ticket, std::uint32_t bytes)
{
    FairschedTrafficTally& tally = m_bearers[ticket.bearer].tally;
    tally.deliveredBytes += bytes;
    if (const Time now = Simulator::Now(); now > m_warmUpEnd)
    {
        tally.delays.Add((now - ticket.offered).GetNanoSeconds() * 1e-6);
    }
}

void
FairschedDownlink::CountDrop(const Ticket& ticket, std::uint32_t bytes)
{
    FairschedTrafficTally& tally = m_bearers[ticket.bearer].tally;
    tally.droppedBytes += bytes;
    tally.droppedPackets += ticket.offered >= m_warmUpEnd ? 1 : 0;
}

void
FairschedDownlink::AddExtras(RunResult& result, Time measured) const
{
    FairschedTrafficTally total;
    for (UeResult& row : result.ues)
    {
        const auto bearer = m_bearerOfUe.find(row.ue);
        if (bearer != m_bearerOfUe.end())
        {
            m_bearers[bearer->second].tally.AppendTo(row.extras, measured.GetSeconds());
            total.Add(m_bearers[bearer->second].tally);
        }
        else
        {
            // A full buffer has no headers, so all of its throughput is goodput.
            row.extras.push_back({"goodput_mbps", row.throughputMbps});
            FairschedTrafficTally fullBuffer;
            fullBuffer.offeredPayloadBytes.reset();
            fullBuffer.receivedPayloadBytes = row.throughputMbps * 1e6 / 8 * measured.GetSeconds();
            total.Add(fullBuffer);
        }
    }
    total.AppendTo(result.extras, measured.GetSeconds());
}

} // namespace ns3
