// SPDX-License-Identifier: GPL-2.0-only

// A learner shares four beams between a crowd in the east and two UEs on their own.
//
//   fairsched-beam-learning --learner=utilitarian --floor=0.1 --out=results

#include "fairsched/results/result-folder.h"
#include "fairsched/welfare/beam-run.h"

#include "ns3/command-line.h"
#include "ns3/constant-position-mobility-model.h"
#include "ns3/double.h"
#include "ns3/fairsched-beams.h"
#include "ns3/fairsched-scheduling.h"
#include "ns3/parabolic-antenna-model.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"

#include <iostream>

using namespace ns3;

namespace
{

Ptr<MobilityModel>
StandAt(const Vector& position)
{
    const auto mobility = CreateObject<ConstantPositionMobilityModel>();
    mobility->SetPosition(position);
    return mobility;
}

/// Any AntennaModel can be a beam.
std::vector<Ptr<AntennaModel>>
MakeBeams()
{
    std::vector<Ptr<AntennaModel>> beams;
    for (const double degrees : {0, 90, 180, 270})
    {
        beams.emplace_back(CreateObjectWithAttributes<ParabolicAntennaModel>("Orientation",
                                                                             DoubleValue(degrees),
                                                                             "Beamwidth",
                                                                             DoubleValue(65)));
    }
    return beams;
}

fairsched::RunResult
Simulate(const fairsched::BeamOptions& options, const std::string& out)
{
    FairschedBeams cell(CreateObject<FairschedRadio>(),
                        StandAt({0, 0, 50}),
                        MakeBeams(),
                        Seconds(options.slotSeconds),
                        FairschedSeed(1));
    for (const auto& [x, y] :
         {std::pair{500, 40}, {600, -150}, {700, 200}, {450, -60}, {-80, 900}, {-800, -100}})
    {
        cell.AddUe(StandAt(Vector(x, y, 1.5)));
    }

    auto sink = std::make_unique<fairsched::ResultSink>();
    if (!out.empty())
    {
        fairsched::CheckBeams(options, cell);
        sink =
            std::make_unique<fairsched::ResultFolder>(out,
                                                      fairsched::ScriptRun{"Beams",
                                                                           options.learner,
                                                                           false,
                                                                           RngSeedManager::GetRun(),
                                                                           FairschedNs3Version()});
    }
    fairsched::RunResult result = fairsched::RunBeams(options, cell, *sink);
    sink->OnRun(result);
    return result;
}

} // namespace

int
main(int argc, char* argv[])
{
    fairsched::BeamOptions options;
    double floor = 0;
    std::string out;
    CommandLine command(__FILE__);
    command.AddValue("learner", "The learner; `fairsched list` names them", options.learner);
    command.AddValue("floor", "The least share of the slots for each beam", floor);
    command.AddValue("slots", "The length of the run", options.slots);
    command.AddValue("out", "A folder for the result files", out);
    command.Parse(argc, argv);
    options.floors = fairsched::FloorPolicy::Fixed({floor, floor, floor, floor});
    options.seed = FairschedSeed(0);
    options.audit.emplace().tolerance = fairsched::CHANCE_TOLERANCE;

    const fairsched::RunResult result = FairschedChecked([&] { return Simulate(options, out); });
    for (const fairsched::UeResult& ue : result.ues)
    {
        std::cout << "UE " << ue.ue << ": " << ue.throughputMbps << " Mbit/s\n";
    }
    for (const fairsched::Finding& finding : fairsched::ReadAudit(result))
    {
        std::cout << fairsched::Describe(finding) << '\n';
    }
    Simulator::Destroy();
}
