// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/roster.h"
#include "fairsched/channels/channel.h"
#include "fairsched/identification/answer-watch.h"
#include "fairsched/identification/estimator.h"
#include "fairsched/identification/stopping-options.h"

namespace fairsched
{

/// How far a Search goes.
enum class SearchGoal
{
    ESTIMATE,
    ANSWER,
    KEEP_ANSWER_TRUE,
};

/// The search for a cell's best UE: estimates, then an answer, then a watch over that answer.
/// It starts afresh when a new UE contends, when the answer leaves, and when the watch sees a
/// change.
class Search
{
  public:
    Search(const StoppingOptions& options,
           SearchGoal goal,
           const Roster& roster,
           const Channel& channel);

    const Knowledge& GetKnowledge() const
    {
        return m_knowledge;
    }

    bool IsContender(Ue ue) const
    {
        return ue < static_cast<int>(m_contending.size()) && m_contending[ue] != 0;
    }

    /// Call it when UEs have joined or left, or one that does not contend has become servable.
    /// Throws InputError if the stopping rule needs a deviation that is not known.
    void OnRoster();

    /// While this is set, no new answer is given.
    void Withhold(bool withheld)
    {
        m_withheld = withheld;
    }

    void Observe(const Feedback& feedback);
    void EndSlot();

    /// Whether the UE is within the tolerance of the best contender; nothing if that is not known.
    std::optional<bool> IsCorrect(Ue answer) const;

    /// Why there is no answer yet, or why it carries no guarantee. Empty if neither applies.
    std::string Note() const;

  private:
    void Restart();
    bool IsAlone() const;
    StoppingSetup Setup(const StoppingRuleInfo& rule) const;
    std::optional<Values> KnownSigmas() const;

    StoppingOptions m_options;
    SearchGoal m_goal;
    const Roster& m_roster;
    const Channel& m_channel;
    Knowledge m_knowledge;
    Estimator m_estimator{m_knowledge};
    std::vector<char> m_contending;
    SlotCount m_firstSlot = 0;
    StoppingSetup m_setup{};
    bool m_unguaranteed = false;
    bool m_withheld = false;
    std::unique_ptr<StoppingRule> m_rule;
    std::optional<AnswerWatch> m_watch;
};

} // namespace fairsched
