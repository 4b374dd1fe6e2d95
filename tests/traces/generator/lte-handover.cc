// SPDX-License-Identifier: GPL-2.0-only

// Leaves in the current folder what a stock ns-3 run leaves: LTE's statistics and flows.xml. Two
// cells use the same RNTIs, and IMSI 1 is handed over half way. Prints ns-3's own totals as CSV.
//
// usage: lte-handover [SECONDS]

#include "ns3/config.h"
#include "ns3/flow-monitor-helper.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-flow-classifier.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/lte-common.h"
#include "ns3/lte-helper.h"
#include "ns3/lte-ue-net-device.h"
#include "ns3/lte-ue-rrc.h"
#include "ns3/mobility-helper.h"
#include "ns3/on-off-helper.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/point-to-point-epc-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <iostream>

using namespace ns3;

namespace
{

constexpr std::uint16_t PORT = 5000;
constexpr std::uint32_t TCP_UE = 3;

std::uint64_t g_macBytes = 0;

void
CountScheduled(DlSchedulingCallbackInfo info)
{
    g_macBytes += info.sizeTb1 + info.sizeTb2;
}

NodeContainer
PlaceNodes(const std::vector<double>& positionsM)
{
    NodeContainer nodes(positionsM.size());
    const auto positions = CreateObject<ListPositionAllocator>();
    for (const double x : positionsM)
    {
        positions->Add(Vector(x, 20, 0));
    }
    MobilityHelper mobility;
    mobility.SetPositionAllocator(positions);
    mobility.Install(nodes);
    return nodes;
}

void
RouteThrough(Ptr<Node> node, Ipv4Address gateway)
{
    Ipv4StaticRoutingHelper()
        .GetStaticRouting(node->GetObject<Ipv4>())
        ->SetDefaultRoute(gateway, 1);
}

Ptr<Node>
AddRemoteHost(Ptr<EpcHelper> epc)
{
    const auto host = CreateObject<Node>();
    InternetStackHelper().Install(host);
    PointToPointHelper link;
    link.SetDeviceAttribute("DataRate", StringValue("1Gb/s"));
    Ipv4AddressHelper addresses("1.0.0.0", "255.0.0.0");
    RouteThrough(host, addresses.Assign(link.Install(epc->GetPgwNode(), host)).GetAddress(0));
    return host;
}

/// UDP at 1, 2 and 3 Mbit/s, and one TCP flow for the sake of its acknowledgements.
void
AddTraffic(Ptr<Node> host, Ptr<Node> ue, Ipv4Address address, std::uint32_t index, Time stop)
{
    const std::string protocol =
        index == TCP_UE ? "ns3::TcpSocketFactory" : "ns3::UdpSocketFactory";
    PacketSinkHelper(protocol, InetSocketAddress(Ipv4Address::GetAny(), PORT)).Install(ue);
    OnOffHelper constant(protocol, InetSocketAddress(address, PORT));
    constant.SetConstantRate(DataRate(1'000'000 * (index % TCP_UE + 1)), 1000);
    ApplicationContainer source = constant.Install(host);
    source.Start(MilliSeconds(100));
    source.Stop(stop);
}

} // namespace

int
main(int argc, char* argv[])
{
    const Time duration = Seconds(argc > 1 ? std::stod(argv[1]) : 1);
    const auto lte = CreateObject<LteHelper>();
    const auto epc = CreateObject<PointToPointEpcHelper>();
    lte->SetEpcHelper(epc);
    lte->SetSchedulerType("ns3::RrFfMacScheduler");
    const Ptr<Node> host = AddRemoteHost(epc);

    const NodeContainer masts = PlaceNodes({0, 1000});
    const NodeContainer ues = PlaceNodes({500, 50, 950, 800});
    const NetDeviceContainer mastDevices = lte->InstallEnbDevice(masts);
    const NetDeviceContainer ueDevices = lte->InstallUeDevice(ues);
    InternetStackHelper().Install(ues);
    const Ipv4InterfaceContainer addresses = epc->AssignUeIpv4Address(ueDevices);
    for (std::uint32_t i = 0; i < ues.GetN(); ++i)
    {
        RouteThrough(ues.Get(i), epc->GetUeDefaultGatewayAddress());
        lte->Attach(ueDevices.Get(i), mastDevices.Get(i / 2));
        AddTraffic(host, ues.Get(i), addresses.GetAddress(i), i, duration - MilliSeconds(50));
    }
    lte->AddX2Interface(masts);
    lte->HandoverRequest(duration / 2, ueDevices.Get(0), mastDevices.Get(0), mastDevices.Get(1));

    lte->EnableMacTraces();
    lte->EnableRlcTraces();
    lte->EnablePdcpTraces();
    Config::ConnectWithoutContext(
        "/NodeList/*/DeviceList/*/ComponentCarrierMap/*/LteEnbMac/DlScheduling",
        MakeCallback(CountScheduled));
    FlowMonitorHelper flows;
    const Ptr<FlowMonitor> monitor = flows.InstallAll();
    Simulator::Stop(duration + NanoSeconds(1));
    Simulator::Run();
    monitor->SerializeToXmlFile("flows.xml", true, true);

    std::cout << "imsi,cell,ip_packets,ip_bytes,mac_bytes_of_all\n";
    const auto classifier = DynamicCast<Ipv4FlowClassifier>(flows.GetClassifier());
    for (std::uint32_t i = 0; i < ues.GetN(); ++i)
    {
        const auto ue = DynamicCast<LteUeNetDevice>(ueDevices.Get(i));
        for (const auto& [id, flow] : monitor->GetFlowStats())
        {
            if (classifier->FindFlow(id).destinationAddress == addresses.GetAddress(i))
            {
                std::cout << ue->GetImsi() << ',' << ue->GetRrc()->GetCellId() << ','
                          << flow.rxPackets << ',' << flow.rxBytes << ',' << g_macBytes << '\n';
            }
        }
    }
    Simulator::Destroy();
}
