// SPDX-License-Identifier: GPL-2.0-only

// Times one UDP scenario on the radio cell and on ns-3's LTE stack with its EPC: a remote host
// sends 1 Mbit/s to each of 10 UEs under proportional fair scheduling.

#include "ns3/command-line.h"
#include "ns3/double.h"
#include "ns3/fairsched-device-helper.h"
#include "ns3/fairsched-helper.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/lte-helper.h"
#include "ns3/mobility-helper.h"
#include "ns3/on-off-helper.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/packet-sink.h"
#include "ns3/point-to-point-epc-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/uinteger.h"

#include <ctime>
#include <iostream>

using namespace ns3;

namespace
{

/// The node that joins a cell to the Internet, and the UEs' addresses in 7.0.0.0/8.
struct Access
{
    Ptr<Node> gateway;
    Ipv4InterfaceContainer ues;
    std::vector<Ptr<Object>> helpers; ///< LTE's have to outlive the run.
};

Access
BuildRadioCell(Ptr<Node> mast, const NodeContainer& ues)
{
    FairschedHelper helper;
    helper.SetScheduler("proportional-fair");
    const auto devices = FairschedDeviceHelper().Install(helper.Install(mast, ues), ues);
    InternetStackHelper().Install(mast);
    const auto addresses = Ipv4AddressHelper("7.0.0.0", "255.0.0.0").Assign(devices);
    Access access{mast, {}, {}};
    for (std::uint32_t i = 1; i < addresses.GetN(); ++i)
    {
        access.ues.Add(addresses.Get(i));
    }
    return access;
}

Access
BuildLteCell(Ptr<Node> mast, const NodeContainer& ues)
{
    const auto lte = CreateObject<LteHelper>();
    const auto epc = CreateObject<PointToPointEpcHelper>();
    lte->SetEpcHelper(epc);
    const NetDeviceContainer enb = lte->InstallEnbDevice(mast);
    const NetDeviceContainer devices = lte->InstallUeDevice(ues);
    const Ipv4InterfaceContainer addresses = epc->AssignUeIpv4Address(devices);
    lte->Attach(devices, enb.Get(0));
    return {epc->GetPgwNode(), addresses, {lte, epc}};
}

/// Returns the CPU time in seconds.
double
Measure(const std::string& name, Access (*build)(Ptr<Node>, const NodeContainer&), Time duration)
{
    const std::clock_t start = std::clock();
    const NodeContainer host(1);
    const NodeContainer mast(1);
    const NodeContainer ues(10);
    MobilityHelper mobility;
    mobility.SetPositionAllocator("ns3::GridPositionAllocator",
                                  "DeltaX",
                                  DoubleValue(50),
                                  "GridWidth",
                                  UintegerValue(11),
                                  "Z",
                                  DoubleValue(1.5));
    mobility.Install(NodeContainer(mast, ues));
    mast.Get(0)->GetObject<MobilityModel>()->SetPosition({0, 0, 50});
    InternetStackHelper().Install(NodeContainer(host, ues));
    const Access access = build(mast.Get(0), ues);

    PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", DataRateValue(DataRate("1Gbps")));
    Ipv4AddressHelper("1.0.0.0", "255.0.0.0").Assign(wire.Install(host.Get(0), access.gateway));
    Ipv4StaticRoutingHelper()
        .GetStaticRouting(host.Get(0)->GetObject<Ipv4>())
        ->AddNetworkRouteTo("7.0.0.0", "255.0.0.0", 1);
    for (std::uint32_t i = 0; i < ues.GetN(); ++i)
    {
        OnOffHelper source("ns3::UdpSocketFactory", InetSocketAddress(access.ues.GetAddress(i), 9));
        source.SetConstantRate(DataRate("1Mbps"), 1400);
        source.Install(host);
    }
    const auto sinks = PacketSinkHelper("ns3::UdpSocketFactory", InetSocketAddress(9)).Install(ues);

    Simulator::Stop(duration);
    Simulator::Run();
    double bytes = 0;
    for (auto sink = sinks.Begin(); sink != sinks.End(); ++sink)
    {
        bytes += DynamicCast<PacketSink>(*sink)->GetTotalRx();
    }
    Simulator::Destroy();
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::cout << name << ": " << 8e-6 * bytes / duration.GetSeconds() << " Mbit/s received, in "
              << seconds << " s of CPU\n";
    return seconds;
}

} // namespace

int
main(int argc, char* argv[])
{
    Time duration = Seconds(10);
    CommandLine command(__FILE__);
    command.AddValue("duration", "The simulated time", duration);
    command.Parse(argc, argv);
    const double radio = Measure("Radio cell", BuildRadioCell, duration);
    const double lte = Measure("LTE with EPC", BuildLteCell, duration);
    std::cout << "The radio cell is " << lte / radio << " times as fast.\n";
}
