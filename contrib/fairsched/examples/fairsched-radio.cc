// SPDX-License-Identifier: GPL-2.0-only

// Five UEs on a line in a 3GPP urban macro cell, with Rician fading. The run ends as soon as the
// best UE is known. Any attribute can be given on the command line:
//
//   fairsched-radio --ns3::FairschedCell::Delta=0.001 --ns3::FairschedRadio::Speed=3

#include "ns3/boolean.h"
#include "ns3/command-line.h"
#include "ns3/config.h"
#include "ns3/double.h"
#include "ns3/fairsched-helper.h"
#include "ns3/mobility-helper.h"
#include "ns3/mobility-model.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <iostream>

using namespace ns3;

void
OnAnswer(std::int64_t slot, std::uint64_t ue)
{
    std::cout << "UE " << ue << " is the best, known after " << slot << " slots\n";
}

int
main(int argc, char* argv[])
{
    CommandLine(__FILE__).Parse(argc, argv);

    const NodeContainer mast(1);
    const NodeContainer ues(5);
    MobilityHelper mobility;
    mobility.SetPositionAllocator("ns3::GridPositionAllocator",
                                  "DeltaX",
                                  DoubleValue(80),
                                  "Z",
                                  DoubleValue(1.5));
    mobility.Install(NodeContainer(mast, ues));
    mast.Get(0)->GetObject<MobilityModel>()->SetPosition({0, 0, 25});

    FairschedHelper helper;
    helper.SetCellAttribute("Floors", StringValue("5%, 5%, 10%, 10%, 20%"));
    helper.SetCellAttribute("UntilIdentified", BooleanValue(true));
    helper.SetRadioAttribute("Fading", StringValue("rician"));
    helper.SetPropagationLossModel("ns3::ThreeGppUmaPropagationLossModel",
                                   "ShadowingEnabled",
                                   BooleanValue(false));
    helper.Install(mast.Get(0), ues);
    helper.AssignStreams(1);
    Config::ConnectWithoutContext("/NodeList/*/$ns3::FairschedCell/BestUeIdentified",
                                  MakeCallback(&OnAnswer));

    Simulator::Stop(Seconds(1000));
    Simulator::Run();
    Simulator::Destroy();
}
