// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-cell.h"

#include "fairsched-attribute.h"

#include "ns3/mobility-model.h"
#include "ns3/node-list.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <utility>

namespace ns3
{

using namespace fairsched;

NS_OBJECT_ENSURE_REGISTERED(FairschedCell);

namespace
{

/// The simulation stops when the last cell has run its course.
int g_runningCells = 0;

/// Results have a cell column, the base station's node id, only if there are several cells.
CellId
CellIdIn(Ptr<Node> baseStation)
{
    const bool several = std::any_of(NodeList::Begin(), NodeList::End(), [&](Ptr<Node> node) {
        return node != baseStation && node->GetObject<FairschedCell>();
    });
    return several ? CellId(baseStation->GetId()) : std::nullopt;
}

} // namespace

TypeId
FairschedCell::GetTypeId()
{
    using Self = FairschedCell;
    static TypeId tid = AddAttributes(
        TypeId("ns3::FairschedCell")
            .SetParent<Object>()
            .SetGroupName("Fairsched")
            .AddConstructor<FairschedCell>()
            .AddAttribute("SlotLength",
                          "The length of a slot.",
                          TimeValue(MilliSeconds(1)),
                          MakeFairschedWatchedAccessor<Self>(
                              MakeTimeAccessor(&Self::m_slotLength),
                              [](Self& self) { self.RequireNotStarted("SlotLength"); }),
                          MakeTimeChecker(MicroSeconds(1)))
            .AddAttribute("Slots",
                          "The length of the run. With 0 it lasts until the simulator stops.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Self::m_slotLimit),
                          MakeUintegerChecker<std::uint64_t>(0, MAX_SLOTS))
            .AddAttribute("LossUpdatePeriod",
                          "How often path loss and shadowing follow the nodes.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&Self::m_updatePeriod),
                          MakeTimeChecker(Time(0)))
            .AddAttribute(
                "LinkLayer",
                "If set, as to ns3::FairschedLteLinkLayer, it replaces the radio's rates.",
                TypeId::ATTR_CONSTRUCT | TypeId::ATTR_GET,
                PointerValue(),
                MakePointerAccessor(&Self::m_linkLayer),
                MakePointerChecker<FairschedLinkLayer>())
            .AddAttribute("Radio",
                          "The links to the UEs.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&Self::GetRadio),
                          MakePointerChecker<FairschedRadio>()));
    return tid;
}

void
FairschedCell::Install(Ptr<Node> baseStation, Ptr<FairschedRadio> radio)
{
    if (baseStation->GetObject<FairschedCell>())
    {
        FairschedFail(InputError("node ", baseStation->GetId(), " is already a base station"));
    }
    m_radio = radio;
    baseStation->AggregateObject(this);
    Simulator::ScheduleWithContext(baseStation->GetId(), Time(0), &FairschedCell::Start, this);
}

void
FairschedCell::DoDispose()
{
    Finish();
    StopSlots();
    if (m_radio)
    {
        m_radio->Dispose();
    }
    m_load = nullptr;
    m_members.clear();
    Object::DoDispose();
}

UeId
FairschedCell::AddUe(Ptr<Node> node, const FairschedRadio::UeOptions& options)
{
    return FairschedChecked([&] {
        const UeId id = m_members.size() + 1;
        if (id > MAX_UES)
        {
            throw InputError("a cell can have at most ", MAX_UES, " UEs");
        }
        if (!m_uesByNode.emplace(node->GetId(), id).second)
        {
            throw InputError("node ", node->GetId(), " is already a UE of this cell");
        }
        m_members.push_back({node, options});
        if (GetStation())
        {
            AddLink(m_members.back());
            Enrol(IndexOf(id));
        }
        return id;
    });
}

void
FairschedCell::SetRates(UeId ue, std::shared_ptr<fairsched::Channel> source, Ue sourceUe)
{
    RequireNotStarted("a UE's source of rates");
    FairschedRadio::UeOptions& options = m_members[IndexOf(ue)].options;
    options.source = std::move(source);
    options.sourceUe = sourceUe;
}

void
FairschedCell::Leave(UeId ue)
{
    SetPresent(ue, false);
}

void
FairschedCell::Join(UeId ue)
{
    SetPresent(ue, true);
}

void
FairschedCell::SetPresent(UeId id, bool present)
{
    const Ue ue = IndexOf(id);
    if (std::exchange(m_members[ue].present, present) != present && GetStation())
    {
        present ? Enrol(ue) : Dismiss(ue);
    }
}

void
FairschedCell::SetLoad(Ptr<FairschedLoad> load)
{
    RequireNotStarted("the devices");
    if (std::exchange(m_load, load))
    {
        FairschedFail(InputError("a cell's devices have to be installed all at once"));
    }
}

void
FairschedCell::SetHasData(UeId ue, bool hasData)
{
    Member& member = m_members[IndexOf(ue)];
    member.fullBuffer = false;
    member.hasData = hasData;
    RefreshServable(IndexOf(ue));
}

std::int64_t
FairschedCell::AssignStreams(std::int64_t stream)
{
    RequireNotStarted("the streams");
    m_seed = FairschedSeed(stream);
    return 1 + m_radio->AssignStreams(stream + 1);
}

std::optional<UeId>
FairschedCell::FindUe(Ptr<Node> node) const
{
    const auto found = m_uesByNode.find(node->GetId());
    return found == m_uesByNode.end() ? std::nullopt : std::optional(found->second);
}

Ptr<FairschedRadio>
FairschedCell::GetRadio() const
{
    return m_radio;
}

void
FairschedCell::Start()
{
    if (HasStarted())
    {
        return;
    }
    const Ptr<Node> node = GetObject<Node>();
    FairschedChecked([&] {
        // Negative streams are nobody's, and these do not depend on what else the script creates.
        const std::int64_t stream = -2 * (std::int64_t{node->GetId()} + 1);
        m_radio->Start(GetObject<MobilityModel>(), m_slotLength, FairschedSeed(stream + 1));
        fairsched::Channel* channel = PeekPointer(m_radio);
        if (m_linkLayer)
        {
            m_linkLayer->Start(m_radio, m_slotLength, m_seed.value_or(FairschedSeed(stream)));
            channel = PeekPointer(m_linkLayer);
        }
        for (const Member& member : m_members)
        {
            AddLink(member);
        }
        StartStation(*channel, CellIdIn(node), m_seed.value_or(FairschedSeed(stream)));
        for (int ue = 0; ue < *CountUes(); ++ue)
        {
            Enrol(Ue{ue});
        }
        IntroduceNewcomers();
        if (m_load)
        {
            const SlotCount longest =
                (Time::Max() - Simulator::Now()).GetTimeStep() / m_slotLength.GetTimeStep();
            m_load->Start(Simulator::Now() +
                          m_slotLength * std::min(GetOptions().meter.warmUpSlots, longest));
        }
    });
    ++g_runningCells;
    m_slotEvent = Ptr<EventImpl>(MakeEvent(&FairschedCell::RunSlot, this), false);
    Simulator::ScheduleWithContext(node->GetId(), Time(0), GetPointer(m_slotEvent));
}

std::optional<int>
FairschedCell::CountUes() const
{
    return static_cast<int>(m_members.size());
}

void
FairschedCell::AddExtras(RunResult& result)
{
    int unreached = 0;
    for (UeResult& row : result.ues)
    {
        unreached += row.servableSlots == 0 && !HasSignal(IndexOf(row.ue)) ? 1 : 0;
        row.extras.push_back({"distance_m", m_radio->GetDistanceMetres(IndexOf(row.ue))});
        row.extras.push_back({"snr_db", m_radio->GetSnrDb(IndexOf(row.ue))});
    }
    if (unreached > 0)
    {
        result.note += (result.note.empty() ? "" : " ") + std::to_string(unreached) + " of the " +
                       std::to_string(result.ues.size()) + " UEs had no usable signal.";
    }
    if (m_load)
    {
        const SlotCount measured = result.slots - GetOptions().meter.warmUpSlots;
        m_load->AddExtras(result, m_slotLength * std::max<SlotCount>(measured, 0));
    }
}

Ue
FairschedCell::IndexOf(UeId ue) const
{
    if (ue < 1 || ue > m_members.size())
    {
        FairschedFail(InputError("there is no UE ", ue, "; the cell's are 1 to ", *CountUes()));
    }
    return static_cast<Ue>(ue - 1);
}

void
FairschedCell::AddLink(const Member& member)
{
    m_radio->AddLink(member.node->GetObject<MobilityModel>(), member.options);
    if (m_linkLayer)
    {
        m_linkLayer->AddLink();
    }
}

void
FairschedCell::Enrol(Ue ue)
{
    // An absent UE joins too, for a moment, so that the station gives it the same index.
    GetStation()->Join(ue + 1);
    if (!m_members[ue].present)
    {
        Dismiss(ue);
        return;
    }
    m_newcomers.push_back(ue);
    if (!m_members[ue].fullBuffer)
    {
        m_load->SetPresent(ue + 1, true);
    }
}

void
FairschedCell::Dismiss(Ue ue)
{
    GetStation()->Leave(ue);
    if (!m_members[ue].fullBuffer)
    {
        m_load->SetPresent(ue + 1, false);
        m_members[ue].hasData = false;
    }
}

void
FairschedCell::IntroduceNewcomers()
{
    // The search counts only UEs that it has seen servable. One that has signal but no data yet may
    // still be the best, so no answer should come without it.
    for (const Ue ue : m_newcomers)
    {
        GetStation()->SetServable(ue, m_members[ue].present && HasSignal(ue));
    }
    GetStation()->Prepare();
    for (const Ue ue : std::exchange(m_newcomers, {}))
    {
        RefreshServable(ue);
    }
}

bool
FairschedCell::HasSignal(Ue ue) const
{
    return m_linkLayer ? m_linkLayer->HasSignal(ue) : m_radio->HasSignal(ue);
}

void
FairschedCell::RefreshServable(Ue ue)
{
    if (GetStation() && m_members[ue].present)
    {
        GetStation()->SetServable(ue, m_members[ue].hasData && HasSignal(ue));
    }
}

void
FairschedCell::RunSlot()
{
    Station* const station = GetStation();
    if (!station || station->IsOver() || (m_slotLimit > 0 && m_slot >= m_slotLimit))
    {
        StopSlots();
        if (station && g_runningCells == 0)
        {
            Simulator::Stop();
        }
        Finish();
        return;
    }
    FairschedChecked([&] {
        if (m_slot == m_nextUpdate)
        {
            UpdateRadio();
        }
        if (!m_newcomers.empty())
        {
            IntroduceNewcomers();
        }
        m_load || m_linkLayer ? ServeInSteps(*station) : void(station->ServeSlot());
    });
    ++m_slot;
    Simulator::Schedule(m_slotLength, m_slotEvent);
}

void
FairschedCell::UpdateRadio()
{
    m_nextUpdate +=
        std::max<SlotCount>(1, m_updatePeriod.GetTimeStep() / m_slotLength.GetTimeStep());
    if (m_slot > 0 && m_radio->Update())
    {
        for (int ue = 0; ue < *CountUes(); ++ue)
        {
            RefreshServable(Ue{ue});
        }
    }
}

void
FairschedCell::ServeInSteps(Station& station)
{
    const std::optional<Ue> repeated = m_linkLayer ? m_linkLayer->BeginSlot(station) : std::nullopt;
    const std::optional<Ue> ue = repeated ? repeated : station.Choose();
    if (ue)
    {
        const double rateMbps =
            m_linkLayer ? m_linkLayer->Transmit(*ue, m_slot) : m_radio->RateMbps(*ue, m_slot);
        const double bitsPerMbps = m_slotLength.GetNanoSeconds() * 1e-3;
        const double sentMbps = m_members[*ue].fullBuffer
                                    ? rateMbps
                                    : m_load->Carry(*ue + 1, rateMbps * bitsPerMbps) / bitsPerMbps;
        station.Transmit(*ue, sentMbps);
        station.Deliver(*ue, sentMbps);
        if (!m_linkLayer)
        {
            station.Observe({*ue, m_slot, rateMbps});
        }
    }
    station.EndSlot();
    // Only now, so that the slot which empties a queue counts as one in which the UE had data.
    if (ue && !m_members[*ue].fullBuffer && !m_load->HasData(*ue + 1))
    {
        SetHasData(*ue + 1, false);
    }
}

void
FairschedCell::StopSlots()
{
    if (m_slotEvent)
    {
        m_slotEvent = nullptr;
        --g_runningCells;
    }
}

} // namespace ns3
