// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/identification/search.h"

#include "fairsched/base/named-table.h"

#include <algorithm>

namespace fairsched
{
namespace
{

constexpr double BLOCKS_TOLERANCE = 0.02;
constexpr SlotCount UNKNOWN_OUTAGE_SLOTS = 64;
constexpr SlotCount ALONE_SLOTS = 4096;

} // namespace

Search::Search(const StoppingOptions& options,
               SearchGoal goal,
               const Roster& roster,
               const Channel& channel)
    : m_options(options),
      m_goal(goal),
      m_roster(roster),
      m_channel(channel)
{
}

void
Search::OnRoster()
{
    bool restart = m_knowledge.samples.size() != m_roster.Size();
    m_contending.resize(m_roster.Size());
    m_knowledge.contenders.clear();
    for (int index = 0; index < m_roster.Size(); ++index)
    {
        const Ue ue{index};
        const bool contended = IsContender(ue);
        const bool contends = m_roster.CanServe(ue) || (contended && m_roster.IsPresent(ue));
        restart = restart || (contends && !contended) || (!contends && ue == m_knowledge.answer);
        m_contending[ue] = contends ? 1 : 0;
        if (contends)
        {
            m_knowledge.contenders.push_back(ue);
        }
    }
    if (restart)
    {
        Restart();
        return;
    }
    auto& doubted = m_knowledge.inDoubt;
    doubted.erase(
        std::remove_if(doubted.begin(), doubted.end(), [this](Ue ue) { return !IsContender(ue); }),
        doubted.end());
    m_estimator.FindLeader();
}

void
Search::Observe(const Feedback& feedback)
{
    if (feedback.slot < m_firstSlot || !IsContender(feedback.ue))
    {
        return;
    }
    m_estimator.Observe(feedback.ue, feedback.rateMbps);
    if (m_watch)
    {
        m_watch->Observe(feedback);
    }
    else if (m_rule && !m_knowledge.answer)
    {
        m_rule->Observe(feedback);
    }
}

void
Search::EndSlot()
{
    ++m_knowledge.slots;
    const std::size_t contenders = m_knowledge.contenders.size();
    if (m_watch && contenders > 1 && m_watch->HasSeenChange())
    {
        Restart();
    }
    else if (m_rule && !m_knowledge.answer &&
             (contenders > 1 ? m_rule->IsSettled(m_knowledge) : IsAlone()) && !m_withheld)
    {
        m_knowledge.answer = m_knowledge.leader;
        m_knowledge.inDoubt.clear();
        if (m_goal == SearchGoal::KEEP_ANSWER_TRUE && contenders > 1)
        {
            m_watch.emplace(m_setup, *m_rule, m_knowledge);
        }
    }
}

/// On a real stack UEs attach one by one, and the first is not the best for being first.
bool
Search::IsAlone() const
{
    const bool fromTheStart = m_roster.Size() == 1 && m_firstSlot == 0;
    return m_knowledge.leader && (fromTheStart || m_knowledge.slots >= ALONE_SLOTS);
}

std::optional<bool>
Search::IsCorrect(Ue answer) const
{
    double best = -HUGE_VAL;
    for (const Ue ue : m_knowledge.contenders)
    {
        const auto mean = m_channel.MeanRateMbps(ue);
        if (!mean)
        {
            return std::nullopt;
        }
        best = std::max(best, *mean);
    }
    constexpr double rounding = 1e-14;
    return m_channel.MeanRateMbps(answer) >= best - (m_setup.tolerance + rounding) * std::abs(best);
}

std::string
Search::Note() const
{
    const auto name = [this](Ue ue) { return "UE " + std::to_string(m_roster.Id(ue)); };
    if (!m_rule)
    {
        return "";
    }
    if (m_unguaranteed)
    {
        return "No guarantee holds: this stopping rule assumes independent rates with a known "
               "sigma.";
    }
    if (m_knowledge.answer)
    {
        return "";
    }
    for (const Ue ue : m_knowledge.contenders)
    {
        if (m_knowledge.samples[ue] == 0)
        {
            return "No answer within the slot limit: " + name(ue) + " has no sample yet.";
        }
    }
    if (const auto slow = m_rule->TooSlowUe())
    {
        return "No answer: the rate of " + name(*slow) +
               " changes too slowly for a run of this length.";
    }
    if (m_knowledge.leader && !m_knowledge.inDoubt.empty())
    {
        return "No answer within the slot limit: " + name(*m_knowledge.leader) +
               " leads, but is not yet clear of " + name(m_knowledge.inDoubt.front()) + ".";
    }
    return "No answer within the slot limit: the search needs more samples.";
}

void
Search::Restart()
{
    const auto& contenders = m_knowledge.contenders;
    const bool independent = std::all_of(contenders.begin(), contenders.end(), [this](Ue ue) {
        return m_channel.IndependentSigmaMbps(ue).has_value();
    });
    const StoppingRuleInfo* rule = &FindByName(StoppingRules(), m_options.rule, "stopping rule");
    if (rule->make == nullptr)
    {
        rule = &FindByName(StoppingRules(), independent ? "mixture" : "blocks", "stopping rule");
    }
    const bool usesSigmas = rule->needsSigma && (independent || m_goal != SearchGoal::ESTIMATE);
    m_unguaranteed = usesSigmas && !independent;
    m_setup = Setup(*rule);

    m_firstSlot = m_roster.Now();
    m_watch.reset();
    m_knowledge.slots = 0;
    ++m_knowledge.searches;
    m_knowledge.answer.reset();
    m_knowledge.correlated = !rule->needsSigma;
    m_knowledge.inDoubt.clear();
    m_knowledge.inDoubt.reserve(contenders.size());
    m_estimator.Reset(m_roster.Size(), usesSigmas ? KnownSigmas() : std::nullopt);
    if (m_goal != SearchGoal::ESTIMATE)
    {
        m_rule = rule->make(m_setup, m_knowledge);
    }
}

StoppingSetup
Search::Setup(const StoppingRuleInfo& rule) const
{
    StoppingSetup setup{m_options.delta,
                        m_options.tolerance.value_or(rule.needsSigma ? 0 : BLOCKS_TOLERANCE),
                        m_options.outageSlots.value_or(0),
                        Values::Zero(m_roster.Size())};
    // What the user says of outages replaces all that the channel knows of them.
    if (!m_options.outageSlots)
    {
        setup.outageSlots = m_channel.LongestOutageSlots().value_or(UNKNOWN_OUTAGE_SLOTS);
        for (const Ue ue : m_knowledge.contenders)
        {
            setup.deficitSlots[ue] = m_channel.WorstDeficitSlots(ue).value_or(0);
        }
    }
    return setup;
}

std::optional<Values>
Search::KnownSigmas() const
{
    const std::vector<double>& given = m_options.sigmasMbps;
    Values sigmas = Values::Ones(m_roster.Size());
    for (const Ue ue : m_knowledge.contenders)
    {
        const std::size_t place = given.size() == 1 ? 0 : m_roster.Id(ue) - 1;
        const auto known = m_channel.IndependentSigmaMbps(ue);
        if (!known && place >= given.size())
        {
            throw InputError(
                "the stopping rule '",
                m_options.rule,
                "' needs a known sigma, and UE ",
                m_roster.Id(ue),
                " has none. Use the rule 'auto', or give a sigma to run without a guarantee");
        }
        sigmas[ue] = std::max(known ? *known : given[place], LEAST_SIGMA_MBPS);
    }
    return sigmas;
}

} // namespace fairsched
