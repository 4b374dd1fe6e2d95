// SPDX-License-Identifier: GPL-2.0-only

#include "support/program.h"

#include <cmath>

namespace fairsched
{
namespace
{

using testing::HasSubstr;

class FairnessStudy : public testing::Test
{
  protected:
    Outcome Shell(const std::string& script) const
    {
        return RunShell(script, m_folder.Path());
    }

    std::vector<CsvRow> Rows(const std::string& file) const
    {
        return ReadCsv(m_folder / file);
    }

    TempFolder m_folder;
};

} // namespace

TEST_F(FairnessStudy, ABeamLosesThreeDecibelsAtHalfItsWidth)
{
    const std::string cell = "fairsched run --cell.fading=none --run.slots=10 ";
    ASSERT_THAT(Shell(cell + "--cell.distances-m=500 --run.schedulers=round-robin --out radio; " +
                      cell +
                      "--cell.distances-m=500,500 --cell.model=beams --cell.beams=1 "
                      "--cell.beamwidth-deg=60 --cell.bearings-deg=0,-30 --out beams"),
                Succeeded());
    const double radioMbps = Column(Rows("radio/ues.csv"), "throughput_mbps")[0];
    const std::vector<double> beamMbps = Column(Rows("beams/ues.csv"), "throughput_mbps");
    const double snr = std::exp2(radioMbps / 9) - 1;
    EXPECT_NEAR(beamMbps[0], radioMbps, 1e-3);
    EXPECT_NEAR(beamMbps[1], 9 * std::log2(1 + snr * std::pow(10, -0.3)), 1e-3);
}

TEST_F(FairnessStudy, OnFadingBeamsALearnerReachesTheOptimumOfTheTrueMeans)
{
    ASSERT_THAT(
        Shell("fairsched run --cell.model=beams --floors.rule=equal --floors.total=0.4 --out o"),
        Succeeded());
    const std::vector<CsvRow> runs = Rows("o/runs.csv");
    EXPECT_NEAR(Column(runs, "nash_welfare_mbps")[0] / Column(runs, "nash_optimum_mbps")[0],
                1,
                0.015);
    EXPECT_GE(Column(runs, "beam_8_share")[0], 0.05);
    EXPECT_EQ(Rows("o/windows.csv").back().at("nash_regret"), runs[0].at("nash_regret"));
}

TEST_F(FairnessStudy, TheReportSaysWhoEnviesWhom)
{
    ASSERT_THAT(
        Shell("fairsched run --cell.model=gaussian --cell.theta=2,1 --cell.sigma=0 "
              "--floors.shares=0.75,0.25 "
              "--run.schedulers=round-robin+floors --run.slots=1000 --output.audit=true --out o; "
              "fairsched report o"),
        Succeeded());
    EXPECT_EQ(Rows("o/runs.csv")[0].at("audit_envy_ue"), "2");
    EXPECT_THAT(ReadFile(m_folder / "o/report.html"),
                HasSubstr("UE 2 would get 3 times as much in UE 1"));
}

TEST_F(FairnessStudy, AnAuditChangesNoOtherResultAndFindsWhatBlindSchedulersWaste)
{
    const std::string run = "fairsched run --cell.ues=4 --run.slots=20000 "
                            "--run.schedulers=round-robin,proportional-fair ";
    ASSERT_THAT(Shell(run + "--out plain; " + run + "--output.audit=true --out audited"),
                Succeeded());
    EXPECT_EQ(ReadFile(m_folder / "plain/windows.csv"), ReadFile(m_folder / "audited/windows.csv"));
    EXPECT_EQ(Rows("plain/runs.csv")[0].count("audit_envy"), 0U);
    const std::vector<double> waste = Column(Rows("audited/runs.csv"), "audit_pareto");
    EXPECT_GT(waste[0], 0.1);
    EXPECT_LT(waste[1], waste[0] / 2);
}

TEST_F(FairnessStudy, WhatCannotWorkIsRefusedBeforeAnythingIsWritten)
{
    m_folder.Write("t.csv", "1,0\n0,1\n");
    for (const auto& [keys, cause] :
         {std::pair{"--cell.ues=101 --output.audit=true", "at most 100"},
          {"--output.audit=true --audit.distances=t.csv", "each of the 10 UEs"},
          {"--audit.epsilon=0.1", "audit.epsilon"},
          {"--cell.model=beams --run.schedulers=ftas", "nash-optimistic"},
          {"--cell.model=beams --run.until=identified", "run.until"},
          {"--cell.model=beams --cell.mobility=random-walk", "cell.mobility"},
          {"--cell.model=beams --cell.table=t.csv --cell.beams=2", "cell.beams"},
          {"--cell.model=beams --floors.shares=0.1,0.1", "8 beams"}})
    {
        EXPECT_THAT(Shell(std::string("fairsched run --out o ") + keys),
                    RefusedWith(HasSubstr(cause)));
        EXPECT_FALSE(std::filesystem::exists(m_folder / "o"));
    }
}

} // namespace fairsched
