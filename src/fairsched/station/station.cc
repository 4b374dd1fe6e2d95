// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/station/station.h"

#include "fairsched/base/input-error.h"
#include "fairsched/base/text.h"
#include "fairsched/identification/search.h"
#include "fairsched/station/floor-keeper.h"
#include "fairsched/station/obstacles.h"
#include "fairsched/station/theory.h"

namespace fairsched
{
namespace
{

SchedulerSpec
CheckedScheduler(const StationOptions& options, const Channel& channel)
{
    CheckStationOptions(options);
    return options.scheduler ? ParseScheduler(*options.scheduler, channel.ParameterDefaults())
                             : SchedulerSpec{};
}

SearchGoal
GoalOf(const SchedulerSpec& scheduler, const StationOptions& options)
{
    if (scheduler.info == nullptr || !scheduler.info->Has(IDENTIFIES))
    {
        return SearchGoal::ESTIMATE;
    }
    const bool watches = scheduler.info->Has(WATCHES_ANSWER) && !options.untilIdentified;
    return watches ? SearchGoal::KEEP_ANSWER_TRUE : SearchGoal::ANSWER;
}

/// How long a run that ends at its answer waits for every floor to be met in full. That takes at
/// most K/(1 − P) slots, and with floors that sum to 1 it may never happen.
SlotCount
LongestFinalWait(const Values& floors)
{
    const auto count = static_cast<double>(floors.size());
    const double spare = 1 - floors.sum();
    return static_cast<SlotCount>(spare < 1e-9 ? count + 100 : std::min(count / spare + 1, 1e7));
}

} // namespace

struct Station::State
{
    State(const StationOptions& stationOptions, Channel& cellChannel, ResultSink& resultSink)
        : options(stationOptions),
          channel(cellChannel),
          sink(resultSink)
    {
        if (spec.info != nullptr)
        {
            scheduler = spec.info->make({spec.parameters, Random::Derive(options.seed, 0)});
        }
    }

    std::optional<std::string> Obstacle() const
    {
        return floors.deadlines && goal != SearchGoal::ESTIMATE ? FindObstacle(slot) : std::nullopt;
    }

    void TakeInChanges();
    void ReportAnswer();

    StationOptions options;
    Channel& channel;
    ResultSink& sink;
    SchedulerSpec spec = CheckedScheduler(options, channel);
    SearchGoal goal = GoalOf(spec, options);
    std::unique_ptr<SlotScheduler> scheduler;

    Roster roster;
    Meter meter{roster, options.meter, sink};
    Search search{options.stopping, goal, roster, channel};
    const Knowledge& knowledge = search.GetKnowledge();
    FloorKeeper floors{spec, roster, channel, meter};
    Values served;
    Slot slot{roster, floors.Floors().Current(), served, knowledge, channel};

    bool changed = true; ///< UEs or floors, since the last TakeInChanges.
    std::optional<Ue> answer;
    std::optional<AnswerResult> firstAnswer;
    int withdrawals = 0;
    std::optional<SlotCount> lastSlot; ///< Once a run that ends at its answer has one.
    bool over = false;
};

void
Station::State::TakeInChanges()
{
    Grow(served, roster.Size());
    search.OnRoster();
    if (floors.deadlines && goal != SearchGoal::ESTIMATE && knowledge.correlated)
    {
        floors.deadlines->Dither(Random::Derive(Random::Derive(options.seed, 1), roster.Now()));
    }
    floors.Reset(options.floors, knowledge);
    slot.floorsFollowEstimates = floors.Floors().FollowEstimates();
    if (scheduler)
    {
        scheduler->OnRoster(roster);
    }
    // Floors that follow the estimates may soon be out of the way again.
    const auto obstacle = slot.floorsFollowEstimates ? std::nullopt : Obstacle();
    search.Withhold(obstacle.has_value());
    if (obstacle && options.untilIdentified && roster.Now() == 0)
    {
        throw InputError("the run is to end at its answer, but none can come: ", *obstacle);
    }
    changed = false;
    ReportAnswer();
}

void
Station::State::ReportAnswer()
{
    if (knowledge.answer == answer)
    {
        return;
    }
    answer = knowledge.answer;
    AnswerResult result{options.meter.cell, roster.Now(), {}, {}, meter.FloorViolation()};
    if (answer)
    {
        result.answer = roster.Id(*answer);
        result.correct = search.IsCorrect(*answer);
        firstAnswer = firstAnswer.value_or(result);
        if (options.untilIdentified && !lastSlot)
        {
            lastSlot = roster.Now() + LongestFinalWait(slot.floors);
        }
    }
    else
    {
        ++withdrawals;
    }
    sink.OnAnswer(result);
}

Station::Station(const StationOptions& options, Channel& channel, ResultSink& sink)
    : m_state(std::make_unique<State>(options, channel, sink))
{
}

Station::~Station() = default;

Ue
Station::Join(UeId id)
{
    m_state->changed = true;
    return m_state->roster.Join(id);
}

void
Station::Leave(Ue ue)
{
    SetServable(ue, false);
    m_state->changed = true;
    m_state->roster.Leave(ue);
}

void
Station::SetServable(Ue ue, bool servable)
{
    State& state = *m_state;
    if (!state.roster.SetServable(ue, servable))
    {
        return;
    }
    state.changed = state.changed || !state.search.IsContender(ue);
    // A UE that has only just joined has no accounts yet.
    if (ue < state.served.size())
    {
        state.meter.OnServable(ue);
        if (state.floors.deadlines)
        {
            state.floors.deadlines->OnServable(ue);
        }
    }
}

void
Station::SetFloors(const FloorPolicy& floors)
{
    CheckFloorPolicy(floors);
    m_state->options.floors = floors;
    m_state->changed = true;
}

void
Station::Prepare()
{
    if (m_state->changed)
    {
        m_state->TakeInChanges();
    }
}

std::optional<Feedback>
Station::ServeSlot()
{
    const std::optional<Ue> ue = Choose();
    if (!ue)
    {
        EndSlot();
        return std::nullopt;
    }
    const Feedback feedback{*ue, m_state->roster.Now(), m_state->slot.RateMbps(*ue)};
    Transmit(*ue, feedback.rateMbps);
    Deliver(*ue, feedback.rateMbps);
    Observe(feedback);
    EndSlot();
    return feedback;
}

void
Station::ServeUntil(SlotCount slots)
{
    while (m_state->roster.Now() < slots && !m_state->over)
    {
        ServeSlot();
    }
}

std::optional<Ue>
Station::Choose()
{
    Prepare();
    State& state = *m_state;
    if (!state.scheduler || state.roster.Servable().empty())
    {
        return std::nullopt;
    }
    if (const auto due = state.floors.deadlines ? state.floors.deadlines->Due() : std::nullopt)
    {
        return due;
    }
    const std::optional<Ue> ue = state.scheduler->Choose(state.slot);
    if (ue && (*ue < 0 || *ue >= state.roster.Size() || !state.roster.CanServe(*ue)))
    {
        throw InputError("the scheduler '",
                         state.spec.info->name,
                         "' chose a UE that cannot be served");
    }
    return ue;
}

void
Station::Transmit(Ue ue, double rateMbps, double airtime)
{
    Prepare();
    State& state = *m_state;
    if (state.options.observer)
    {
        state.options.observer(state.slot, ue, airtime);
    }
    state.served[ue] += airtime;
    state.meter.Transmit(ue, rateMbps, airtime);
    if (state.floors.deadlines)
    {
        state.floors.deadlines->Charge(ue, airtime);
    }
}

void
Station::Deliver(Ue ue, double rateMbps)
{
    Prepare();
    m_state->meter.Deliver(ue, rateMbps);
}

void
Station::Observe(const Feedback& feedback)
{
    Prepare();
    m_state->search.Observe(feedback);
    if (m_state->scheduler)
    {
        m_state->scheduler->Observe(feedback);
    }
}

void
Station::EndSlot()
{
    Prepare();
    State& state = *m_state;
    state.roster.EndSlot();
    state.search.EndSlot();
    if (state.knowledge.answer != state.answer)
    {
        // After a withdrawal, floors that follow the estimates start afresh with them.
        state.changed = !state.knowledge.answer;
        state.ReportAnswer();
    }
    if (state.lastSlot)
    {
        const auto& deadlines = state.floors.deadlines;
        state.over = state.over || !deadlines || deadlines->AllMet() ||
                     state.roster.Now() >= *state.lastSlot;
    }
    else
    {
        state.floors.Follow(state.knowledge);
    }
    state.meter.EndSlot();
}

const Roster&
Station::GetRoster() const
{
    return m_state->roster;
}

std::optional<Ue>
Station::Answer() const
{
    return m_state->answer;
}

bool
Station::IsOver() const
{
    return m_state->over;
}

RunResult
Station::Finish()
{
    Prepare();
    State& state = *m_state;
    RunResult run = state.meter.Finish();
    if (state.firstAnswer)
    {
        run.identifiedSlot = state.firstAnswer->slot;
        run.answer = state.firstAnswer->answer;
        run.correct = state.firstAnswer->correct;
    }
    run.withdrawals = state.withdrawals;
    if (const auto leader = state.answer ? state.answer : state.knowledge.leader;
        leader && state.goal != SearchGoal::ESTIMATE)
    {
        run.leader = state.roster.Id(*leader);
    }
    const auto obstacle = state.answer ? std::nullopt : state.Obstacle();
    const std::string note =
        obstacle ? "No answer can come: " + *obstacle + "." : state.search.Note();
    const bool withdrawn = state.firstAnswer && !state.answer;
    run.note = Trim((withdrawn ? "The answer was withdrawn. " : "") + note + " " + run.note);
    AddTheory(run,
              state.roster,
              state.channel,
              state.floors.Measured(),
              state.options.stopping.delta);
    return run;
}

} // namespace fairsched
