// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/floors/floor-rules.h"
#include "fairsched/identification/allocation.h"
#include "support/channels.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <rapidcheck/gtest.h>

#include <fstream>

namespace fairsched
{
namespace
{

Values
ToValues(const std::vector<double>& numbers)
{
    return Values::Map(numbers.data(), static_cast<Eigen::Index>(numbers.size()));
}

/// The objective itself, straight from its definition.
double
TimeUnder(const Values& shares, const Values& means, const Values& sigmas)
{
    Eigen::Index best = 0;
    const Values gaps = means.maxCoeff(&best) - means;
    const Values variances = sigmas.square() / shares;
    return (gaps > 0).select(2 * (variances + variances[best]) / gaps.square(), 0).maxCoeff();
}

Allocation
Solve(const std::vector<double>& means, const std::vector<double>& floors)
{
    return AllocationSolver().Solve(ToValues(means),
                                    Values::Ones(ToValues(means).size()),
                                    ToValues(floors));
}

TEST(Allocation, MatchesCasesSolvedToFiftyDigitsFromColdAndWarmStarts)
{
    std::ifstream file(FAIRSCHED_SOURCE_DIR "/tests/data/allocations.jsonl");
    AllocationSolver warm;
    int cases = 0;
    for (std::string line; std::getline(file, line); ++cases)
    {
        const auto solved = nlohmann::json::parse(line);
        AllocationSolver cold;
        for (AllocationSolver* solver : {&cold, &warm})
        {
            const Allocation& found = solver->Solve(ToValues(solved["theta"]),
                                                    ToValues(solved["sigma"]),
                                                    ToValues(solved["floors"]));
            EXPECT_NEAR(found.characteristicTime / solved["characteristic_time"].get<double>(),
                        1,
                        1e-9)
                << cases;
            EXPECT_LT((found.shares - ToValues(solved["allocation"])).abs().maxCoeff(), 1e-7)
                << cases;
        }
    }
    EXPECT_EQ(cases, 48);
}

TEST(Allocation, GivesThePapersCharacteristicTimes)
{
    const Values ones = Values::Ones(10);
    for (const auto& [rule, time] : std::map<std::string, double>{{"none", 28.566},
                                                                  {"agonistic", 29.9449},
                                                                  {"antagonistic", 90.0199},
                                                                  {"inverse-gap", 40.0690},
                                                                  {"gap", 89.1272}})
    {
        FloorPolicy policy;
        policy.rule = rule;
        const Values floors = FloorsAt(policy, PaperMeans(), ones);
        EXPECT_NEAR(AllocationSolver().Solve(PaperMeans(), ones, floors).characteristicTime,
                    time,
                    5e-4)
            << rule;
    }
}

TEST(Allocation, FloorsThatTakeEverythingAreTheAllocation)
{
    const Allocation full = Solve({2, 1}, {0.25, 0.75});
    EXPECT_EQ(full.shares[0], 0.25);
    EXPECT_DOUBLE_EQ(full.characteristicTime, 2 * (4 + 4.0 / 3));
    EXPECT_EQ(Solve({2, 1}, {1, 0}).characteristicTime, HUGE_VAL);
}

TEST(Allocation, AMillionthOfTheSlotsIsEnough)
{
    const double time = 2 * (1e6 + 1 / (1 - 1e-6));
    EXPECT_NEAR(Solve({2, 1}, {0, 1 - 1e-6}).characteristicTime / time, 1, 1e-9);
    EXPECT_NEAR(Solve({2, 1}, {1 - 1e-6, 0}).characteristicTime / time, 1, 1e-9);
}

TEST(Allocation, TiedLeadersShareWhatTheFloorsLeaveAndNeverFinish)
{
    const Allocation tied = Solve({1, 0, 1}, {0, 0.2, 0});
    EXPECT_TRUE(tied.shares.isApprox(ToValues({0.4, 0.2, 0.4}), 1e-9)) << tied.shares;
    EXPECT_EQ(tied.characteristicTime, HUGE_VAL);
    EXPECT_EQ(LowerBoundSlots(tied.characteristicTime, 0.1), std::nullopt);
}

TEST(Allocation, OneUeNeedsNoTime)
{
    EXPECT_EQ(Solve({3}, {0.5}).characteristicTime, 0);
}

RC_GTEST_PROP(Allocation, IsFeasibleAndNoNearbyOneIsFasterAtAnyScale, (std::uint64_t seed))
{
    Random random(seed);
    const int count = 2 + random.Below(12);
    const auto draw = [&] {
        return Values(Values::NullaryExpr(count, [&] { return random.Uniform(); }));
    };
    const double scale = std::pow(10, random.Below(41) - 20);
    const Values means = scale * draw();
    const Values sigmas = scale * (4 * draw()).exp();
    Values floors = (draw() - 0.3).max(0);
    floors *= random.Uniform() / (floors.sum() + 1e-9);

    const Allocation found = AllocationSolver().Solve(means, sigmas, floors);
    RC_ASSERT((found.shares >= floors).all());
    RC_ASSERT(std::abs(found.shares.sum() - 1) < 1e-12);
    RC_ASSERT(std::abs(TimeUnder(found.shares, means, sigmas) / found.characteristicTime - 1) <
              1e-9);
    for (int i = 0; i < 20; ++i)
    {
        Values spare = (found.shares - floors) * (1 + 0.02 * draw()) + 1e-6 * draw();
        spare *= (1 - floors.sum()) / spare.sum();
        RC_ASSERT(TimeUnder(floors + spare, means, sigmas) >=
                  found.characteristicTime * (1 - 1e-9));
    }
}

} // namespace
} // namespace fairsched
