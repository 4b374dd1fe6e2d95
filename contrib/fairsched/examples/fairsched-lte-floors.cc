// SPDX-License-Identifier: GPL-2.0-only
// A stock LTE script with three fading UEs. The five lines marked "fairsched" are all that is new.

#include "ns3/command-line.h"
#include "ns3/double.h"
#include "ns3/fairsched-lte-helper.h" // fairsched
#include "ns3/jakes-propagation-loss-model.h"
#include "ns3/lte-helper.h"
#include "ns3/mobility-helper.h"
#include "ns3/spectrum-channel.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    std::string floors = "1: 20%, 2: 30%, 3: 10%";
    std::string output;
    Time duration = Seconds(6);
    CommandLine cmd(__FILE__);
    cmd.AddValue("floors", "The least share of the subframes for each IMSI", floors);
    cmd.AddValue("output", "The folder for the result files, if any", output);
    cmd.AddValue("duration", "The simulated time", duration);
    cmd.Parse(argc, argv);

    const auto lte = CreateObject<LteHelper>();
    FairschedLteHelper fair(lte); // fairsched
    fair.Set("Floors", floors);   // fairsched
    fair.Set("Output", output);   // fairsched

    NodeContainer enbNodes(1);
    NodeContainer ueNodes(3);
    const auto positions = CreateObject<ListPositionAllocator>();
    for (const double metres : {0, 2000, 6000, 9000})
    {
        positions->Add(Vector(metres, 0, 0));
    }
    MobilityHelper mobility;
    mobility.SetPositionAllocator(positions);
    mobility.Install(NodeContainer(enbNodes, ueNodes));

    const NetDeviceContainer enbs = lte->InstallEnbDevice(enbNodes);
    const NetDeviceContainer ues = lte->InstallUeDevice(ueNodes);
    lte->GetDownlinkSpectrumChannel()->AddPropagationLossModel(
        CreateObject<JakesPropagationLossModel>());
    lte->Attach(ues, enbs.Get(0));
    lte->ActivateDataRadioBearer(ues, EpsBearer(EpsBearer::NGBR_VIDEO_TCP_DEFAULT));

    Simulator::Stop(duration);
    Simulator::Run();
    const auto& result = fair.GetScheduler(enbs.Get(0))->Finish(); // fairsched

    for (const auto& ue : result.ues)
    {
        std::cout << "UE " << ue.ue << ": floor " << ue.floor << ", share " << ue.share << ", "
                  << ue.throughputMbps << " Mbit/s\n";
    }
    if (result.answer)
    {
        std::cout << "UE " << *result.answer << " is the best, as known after "
                  << *result.identifiedSlot << " ms\n";
    }
    Simulator::Destroy();
}
