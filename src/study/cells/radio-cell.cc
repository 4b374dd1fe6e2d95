// SPDX-License-Identifier: GPL-2.0-only

#include "study/cells/layout.h"
#include "study/cells/link-budget.h"
#include "study/cells/ns3-run.h"
#include "study/cells/presence.h"
#include "study/cells/traffic.h"

#include "ns3/double.h"
#include "ns3/fairsched-cell.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace fairsched
{
namespace
{

const Key RICIAN_FACTOR{"cell.rician-factor-db",
                        "6",
                        "The direct over the scattered power of rician fading."};
const Key SHADOWING{"cell.shadowing-db", "0", "The deviation of log-normal shadowing."};
const Key SHADOWING_DISTANCE{"cell.shadowing-distance-m",
                             "50",
                             "The distance over which shadowing's correlation falls to 1/e."};
const Key LOSS_UPDATE{"cell.loss-update-ms",
                      "100",
                      "How often path loss and shadowing follow the UEs."};

/// The ns-3 module's cell, built as a script would build it.
class RadioCell : public Cell
{
  public:
    explicit RadioCell(Settings& settings)
        : m_attributes(settings),
          m_budget(settings),
          m_layout(settings),
          m_presence(ReadPresence(settings, m_layout.UeCount())),
          m_traffic(settings, m_layout.UeCount(), m_presence),
          m_slotMs(settings[CELL_SLOT_MS].Number({0.001, 1e7})),
          m_updateMs(settings[LOSS_UPDATE].Number({0, 1e9})),
          m_ues(m_layout.UeCount())
    {
        SetRadio("Bandwidth", 1e6 * settings[CELL_BANDWIDTH_MHZ].Number({0.001, 1e5}));
        SetRadio("Frequency", 1e6 * m_budget.frequencyMhz);
        SetRadio("TxPower", m_budget.txPowerDbm);
        SetRadio("NoiseFigure", m_budget.noiseFigureDb);
        if (const double shadowingDb = settings[SHADOWING].Number({0, 50}); shadowingDb > 0)
        {
            SetRadio("Shadowing", shadowingDb);
            SetRadio("ShadowingDistance", settings[SHADOWING_DISTANCE].Number({0.001, 1e6}));
        }
        ReadFading(settings);
    }

    void Check(const RunPlan& plan) const override
    {
        if (plan.slots * m_slotMs / 1000 > MAX_RUN_SECONDS)
        {
            throw InputError("run.slots times cell.slot-ms is over the limit of ",
                             MAX_RUN_SECONDS,
                             " s");
        }
        const auto start = [&](SlotCount slots) {
            RunPlan trial = plan;
            trial.slots = slots;
            ResultSink nowhere;
            Run(trial, nowhere);
        };
        m_attributes.CheckSurvives([&] { start(std::min<SlotCount>(plan.slots, 100)); });
        start(1);
    }

    void Run(const RunPlan& plan, ResultSink& sink) const override
    {
        const Ns3Run run(plan, m_attributes);
        const auto baseStation = ns3::CreateObject<ns3::Node>();
        ns3::NodeContainer ues;
        ues.Create(m_layout.UeCount());

        const ns3::Ptr<ns3::FairschedCell> cell = Install(baseStation, ues, plan);
        std::int64_t stream = cell->AssignStreams(0);
        stream += m_layout.Install(baseStation, ues, plan, stream);
        m_traffic.Install(cell, ues, plan, stream);
        SchedulePresence(cell, plan.slots);
        cell->SetSink(sink);
        ns3::Simulator::Run();
    }

    std::vector<std::string> Notes(const RunPlan& plan) const override
    {
        if (!m_presence.empty() && m_presence.back().slot >= plan.slots)
        {
            return {"Some of cell.joins and cell.leaves come after the end of the run."};
        }
        return {};
    }

  private:
    void SetRadio(const std::string& attribute, double value)
    {
        m_radioFactory.Set(attribute, ns3::DoubleValue(value));
    }

    void ReadFading(Settings& settings)
    {
        using UeOptions = ns3::FairschedRadio::UeOptions;
        const auto readPerUe =
            [&](const Key& key, double most, std::optional<double> UeOptions::*member) {
                const std::vector<double> values = settings[key].PerUe(m_ues.size(), {0, most});
                for (std::size_t ue = 0; ue < m_ues.size(); ++ue)
                {
                    m_ues[ue].*member = values[ue];
                }
            };
        const std::string fading =
            settings[CELL_FADING].OneOf({"rayleigh", "rician", "gaussian", "none"});
        m_radioFactory.Set("Fading", ns3::StringValue(fading));
        if (fading == "rician")
        {
            SetRadio("RicianFactor", settings[RICIAN_FACTOR].Number({-40, 40}));
        }
        if (fading == "gaussian")
        {
            readPerUe(CELL_SIGMA, MAX_RATE_MBPS, &UeOptions::sigmaMbps);
        }
        else if (fading != "none")
        {
            readPerUe(CELL_SPEED, MAX_SPEED_KMH, &UeOptions::speedKmh);
        }
    }

    ns3::Ptr<ns3::FairschedCell> Install(ns3::Ptr<ns3::Node> baseStation,
                                         const ns3::NodeContainer& ues,
                                         const RunPlan& plan) const
    {
        ns3::ObjectFactory radio = m_radioFactory;
        radio.Set("PropagationLossModel", ns3::PointerValue(m_budget.LossFactory().Create()));

        const auto cell = ns3::CreateObject<ns3::FairschedCell>();
        cell->SetAttribute("SlotLength", ns3::TimeValue(ns3::Seconds(m_slotMs / 1000)));
        cell->SetAttribute("LossUpdatePeriod", ns3::TimeValue(ns3::Seconds(m_updateMs / 1000)));
        cell->SetAttribute("Slots", ns3::UintegerValue(plan.slots));
        cell->SetOptions(plan.station);
        cell->Install(baseStation, radio.Create<ns3::FairschedRadio>());
        for (std::size_t ue = 0; ue < m_ues.size(); ++ue)
        {
            cell->AddUe(ues.Get(ue), m_ues[ue]);
        }
        return cell;
    }

    void SchedulePresence(ns3::Ptr<ns3::FairschedCell> cell, SlotCount slots) const
    {
        for (const auto& [slot, ue, joins] : m_presence)
        {
            const auto change = joins ? &ns3::FairschedCell::Join : &ns3::FairschedCell::Leave;
            if (slot == 0)
            {
                (*cell.*change)(ue);
            }
            else if (slot < slots)
            {
                ns3::Simulator::Schedule(cell->GetSlotLength() * slot, change, cell, ue);
            }
        }
    }

    Ns3Attributes m_attributes;
    LinkBudget m_budget;
    Layout m_layout;
    std::vector<PresenceChange> m_presence;
    Traffic m_traffic;
    double m_slotMs;
    double m_updateMs;
    std::vector<ns3::FairschedRadio::UeOptions> m_ues;
    ns3::ObjectFactory m_radioFactory{"ns3::FairschedRadio"};
};

} // namespace

std::unique_ptr<Cell>
MakeRadioCell(Settings& settings)
{
    return std::make_unique<RadioCell>(settings);
}

} // namespace fairsched
