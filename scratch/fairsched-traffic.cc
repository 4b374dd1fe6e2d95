// SPDX-License-Identifier: GPL-2.0-only

// TCP and UDP flows from a remote host, through the base station, to four UEs:
//
//   remote host --- 1 Gbit/s, 5 ms --- base station ))) UEs 1 and 2 (TCP), 3 and 4 (UDP)
//
// It prints FlowMonitor's view of each flow. The result files have the cell's.

#include "ns3/applications-module.h"
#include "ns3/core-module.h"
#include "ns3/fairsched-device-helper.h"
#include "ns3/fairsched-helper.h"
#include "ns3/flow-monitor-module.h"
#include "ns3/internet-module.h"
#include "ns3/mobility-module.h"
#include "ns3/point-to-point-helper.h"

#include <iostream>

using namespace ns3;

constexpr std::uint16_t PORT = 5000;

void
AddFlow(Ptr<Node> host, Ptr<Node> ue, Ipv4Address address, bool tcp, DataRate udpRate)
{
    const std::string protocol = tcp ? "ns3::TcpSocketFactory" : "ns3::UdpSocketFactory";
    PacketSinkHelper(protocol, InetSocketAddress(PORT)).Install(ue);
    if (tcp)
    {
        BulkSendHelper(protocol, InetSocketAddress(address, PORT)).Install(host);
        return;
    }
    OnOffHelper source(protocol, InetSocketAddress(address, PORT));
    source.SetConstantRate(udpRate, 1400);
    source.Install(host);
}

int
main(int argc, char* argv[])
{
    Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(1400));
    Config::SetDefault("ns3::BulkSendApplication::SendSize", UintegerValue(1400));
    std::string scheduler = "ftas-plus";
    DataRate udpRate("4Mbps");
    Time duration = Seconds(10);
    std::string out;
    std::string pcap;
    CommandLine command(__FILE__);
    command.AddValue("scheduler", "The scheduler", scheduler);
    command.AddValue("udpRate", "The rate of each UDP flow", udpRate);
    command.AddValue("duration", "The length of the run", duration);
    command.AddValue("out", "A folder for the result files", out);
    command.AddValue("pcap", "A prefix for pcap files", pcap);
    command.Parse(argc, argv);

    const NodeContainer host(1);
    const NodeContainer baseStation(1);
    const NodeContainer ues(4);
    const auto places = CreateObject<ListPositionAllocator>();
    places->Add(Vector(0, 0, 50));
    for (const double metres : {200, 500, 300, 900})
    {
        places->Add(Vector(metres, 0, 1.5));
    }
    MobilityHelper mobility;
    mobility.SetPositionAllocator(places);
    mobility.Install(NodeContainer(baseStation, ues));

    FairschedHelper helper;
    helper.SetScheduler(scheduler);
    helper.SetFloors({0.2, 0.2, 0.2, 0.2});
    helper.EnableTraces(out);
    FairschedDeviceHelper radio;
    const NetDeviceContainer radioDevices =
        radio.Install(helper.Install(baseStation.Get(0), ues), ues);
    if (!pcap.empty())
    {
        radio.EnablePcap(pcap, radioDevices);
    }

    PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", StringValue("1Gbps"));
    wire.SetChannelAttribute("Delay", StringValue("5ms"));
    InternetStackHelper().InstallAll();
    Ipv4AddressHelper("1.0.0.0", "255.0.0.0").Assign(wire.Install(host.Get(0), baseStation.Get(0)));
    const auto addresses = Ipv4AddressHelper("7.0.0.0", "255.0.0.0").Assign(radioDevices);
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();
    for (std::uint32_t i = 0; i < ues.GetN(); ++i)
    {
        AddFlow(host.Get(0), ues.Get(i), addresses.GetAddress(i + 1), i < 2, udpRate);
    }

    FlowMonitorHelper flowHelper;
    const Ptr<FlowMonitor> monitor = flowHelper.InstallAll();
    Simulator::Stop(duration);
    Simulator::Run();

    const auto classifier = DynamicCast<Ipv4FlowClassifier>(flowHelper.GetClassifier());
    std::cout << "destination,sent_bytes,received_bytes,lost_packets,delay_mean_ms\n";
    for (const auto& [id, flow] : monitor->GetFlowStats())
    {
        if (classifier->FindFlow(id).destinationPort == PORT && flow.rxPackets > 0)
        {
            std::cout << classifier->FindFlow(id).destinationAddress << ',' << flow.txBytes << ','
                      << flow.rxBytes << ',' << flow.lostPackets << ','
                      << 1000 * flow.delaySum.GetSeconds() / flow.rxPackets << '\n';
        }
    }
    Simulator::Destroy();
}
