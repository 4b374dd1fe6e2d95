// SPDX-License-Identifier: GPL-2.0-only

// A cell that changes: the best UE drives away, another arrives, and the floors are rewritten.

#include "ns3/core-module.h"
#include "ns3/fairsched-helper.h"
#include "ns3/mobility-module.h"

#include <iostream>

using namespace ns3;

void
Announce(std::string news, std::int64_t slot, std::uint64_t ue)
{
    std::cout << "Slot " << slot << ": UE " << ue << news << '\n';
}

int
main(int argc, char* argv[])
{
    std::string out;
    CommandLine command(__FILE__);
    command.AddValue("out", "A folder for the result files", out);
    command.Parse(argc, argv);

    const NodeContainer baseStation(1);
    const NodeContainer ues(4);
    const auto places = CreateObject<ListPositionAllocator>();
    places->Add(Vector(0, 0, 50));
    for (const double metres : {200, 400, 800, 100})
    {
        places->Add(Vector(metres, 0, 1.5));
    }
    MobilityHelper mobility;
    mobility.SetPositionAllocator(places);
    mobility.SetMobilityModel("ns3::ConstantVelocityMobilityModel");
    mobility.Install(NodeContainer(baseStation, ues));

    FairschedHelper helper;
    helper.SetCellAttribute("FloorClasses", StringValue("1-4: 40%"));
    helper.EnableTraces(out);
    const Ptr<FairschedCell> cell = helper.Install(baseStation.Get(0), ues);
    cell->TraceConnect("BestUeIdentified", " is the best", MakeCallback(&Announce));
    cell->TraceConnect("AnswerWithdrawn", " may no longer be the best", MakeCallback(&Announce));

    const auto driver = ues.Get(0)->GetObject<ConstantVelocityMobilityModel>();
    Simulator::Schedule(Seconds(20), [=] { driver->SetVelocity({30 / 3.6, 0, 0}); });
    cell->Leave(4);
    Simulator::Schedule(Seconds(120), [=] { cell->Join(4); });
    Simulator::Schedule(Seconds(150), [=] {
        cell->SetAttribute("FloorClasses", StringValue("1+3: 50%, 2+4: 10%"));
    });

    Simulator::Stop(Seconds(200));
    Simulator::Run();
    Simulator::Destroy();
}
