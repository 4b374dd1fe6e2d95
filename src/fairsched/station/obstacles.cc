// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/station/obstacles.h"

namespace fairsched
{
namespace
{

/// With fewer slots to spare, the deadlines force much the same order however they are dithered.
constexpr double LEAST_SPARE_TO_DITHER = 0.02;

} // namespace

std::optional<std::string>
FindObstacle(const Slot& slot)
{
    const std::vector<Ue>& ues = slot.knowledge.contenders;
    if (ues.size() < 2)
    {
        return std::nullopt;
    }
    Values floors;
    Gather(slot.floors, ues, floors);
    const double spare = 1 - floors.sum();
    if (Eigen::Index least = 0; floors.minCoeff(&least) == 0 && spare < 1e-12)
    {
        return "the floors take every slot, and UE " + std::to_string(slot.roster.Id(ues[least])) +
               " has no floor, so it is never sampled";
    }
    if (slot.knowledge.correlated && spare < LEAST_SPARE_TO_DITHER &&
        floors.minCoeff() < floors.maxCoeff() && slot.channel.MayBePeriodic())
    {
        return "unequal floors that sum to over 98% fix the order of the UEs, and this channel may "
               "repeat in step with it";
    }
    return std::nullopt;
}

} // namespace fairsched
