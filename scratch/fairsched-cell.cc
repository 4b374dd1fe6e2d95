// SPDX-License-Identifier: GPL-2.0-only

// A base station, UEs that fade, and a floor for each. Copy this file to start a script.
//
//   fairsched-cell --ues=20 --scheduler=ftas --out=results --RngRun=2

#include "ns3/core-module.h"
#include "ns3/fairsched-helper.h"
#include "ns3/mobility-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    std::uint32_t ueCount = 10;
    std::string scheduler = "ftas-plus";
    Time duration = Seconds(100);
    std::string out;
    CommandLine command(__FILE__);
    command.AddValue("ues", "The number of UEs", ueCount);
    command.AddValue("scheduler", "The scheduler", scheduler);
    command.AddValue("duration", "The length of the run", duration);
    command.AddValue("out", "A folder for the result files", out);
    command.Parse(argc, argv);

    const NodeContainer baseStation(1);
    const NodeContainer ues(ueCount);
    MobilityHelper mobility;
    mobility.Install(baseStation);
    baseStation.Get(0)->GetObject<MobilityModel>()->SetPosition({0, 0, 50});
    mobility.SetPositionAllocator("ns3::UniformDiscPositionAllocator",
                                  "rho",
                                  DoubleValue(1000),
                                  "Z",
                                  DoubleValue(1.5));
    mobility.Install(ues);

    FairschedHelper helper;
    helper.SetScheduler(scheduler);
    helper.SetFloors(std::vector<double>(ueCount, 0.5 / ueCount));
    helper.EnableTraces(out);
    const Ptr<FairschedCell> cell = helper.Install(baseStation.Get(0), ues);

    Simulator::Stop(duration);
    Simulator::Run();

    const fairsched::RunResult& result = cell->Finish();
    for (const fairsched::UeResult& ue : result.ues)
    {
        std::cout << "UE " << ue.ue << ": share " << ue.share << ", floor " << ue.floor << ", "
                  << ue.throughputMbps << " Mbit/s\n";
    }
    if (result.answer)
    {
        std::cout << "UE " << *result.answer << " is the best, known after "
                  << *result.identifiedSlot << " slots\n";
    }
    Simulator::Destroy();
}
