// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-lte-link-layer.h"

#include "fairsched/base/input-error.h"
#include "fairsched/base/random.h"

#include <utility>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(FairschedLteLinkLayer);

using namespace fairsched;
using Outcome = FairschedLteTables::Outcome;

TypeId
FairschedLteLinkLayer::GetTypeId()
{
    static TypeId tid = TypeId("ns3::FairschedLteLinkLayer")
                            .SetParent<Object>()
                            .SetGroupName("Fairsched")
                            .AddConstructor<FairschedLteLinkLayer>();
    return tid;
}

int
FairschedLteLinkLayer::ResourceBlocks(double bandwidthHz)
{
    constexpr std::array<std::pair<int, double>, 6> channels{
        {{6, 1.4e6}, {15, 3e6}, {25, 5e6}, {50, 10e6}, {75, 15e6}, {100, 20e6}}};
    for (const auto& [blocks, channelHz] : channels)
    {
        if (std::abs(bandwidthHz - channelHz) < 1 || std::abs(bandwidthHz - blocks * 180e3) < 1)
        {
            return blocks;
        }
    }
    throw InputError("LTE has no bandwidth of ",
                     bandwidthHz / 1e6,
                     " MHz. Accepted: 1.4, 3, 5, 10, 15 and 20, or the parts of them that are "
                     "occupied: 1.08, 2.7, 4.5, 9, 13.5 and 18");
}

void
FairschedLteLinkLayer::Start(Ptr<FairschedRadio> radio, Time slotLength, std::uint64_t seed)
{
    if (slotLength != MilliSeconds(1))
    {
        throw InputError("LTE rates need slots of 1 ms, not ",
                         slotLength.GetSeconds() * 1e3,
                         " ms");
    }
    m_radio = radio;
    m_random = Random(~seed); // The scheduler has the seed itself.
    m_tables = std::make_unique<FairschedLteTables>(ResourceBlocks(radio->GetBandwidthHz()));
}

void
FairschedLteLinkLayer::AddLink()
{
    m_radio->RequireSnr(static_cast<Ue>(m_reports.size()));
    m_reports.emplace_back();
}

bool
FairschedLteLinkLayer::HasSignal(Ue ue) const
{
    // On the stack one report above CQI 0 in 200 ms is enough, and a fading UE has such peaks.
    const double peakGain = m_radio->GetDopplerPerSlot(ue) > 0 ? 3 : 1;
    return m_tables->Cqi(m_radio->MeanSnr(ue) * peakGain) > 0;
}

int
FairschedLteLinkLayer::ReportedCqi(Ue ue, SlotCount slot)
{
    const SlotCount measured =
        std::max<SlotCount>(slot - REPORT_AGE, 0) / REPORT_PERIOD * REPORT_PERIOD;
    Report& report = m_reports[ue];
    if (report.slot != measured)
    {
        report = {measured, m_tables->Cqi(m_radio->Snr(ue, measured))};
    }
    return report.cqi;
}

double
FairschedLteLinkLayer::RateMbps(Ue ue, SlotCount slot)
{
    const int cqi = ReportedCqi(ue, slot);
    return cqi > 0 ? m_tables->BlockMbps(cqi) : 0;
}

std::optional<Ue>
FairschedLteLinkLayer::BeginSlot(Station& station)
{
    const Roster& roster = station.GetRoster();
    const auto flight = std::exchange(m_flights[roster.Now() % ROUND_TRIP], std::nullopt);
    m_repeated.reset();
    if (!flight || !roster.IsPresent(flight->feedback.ue))
    {
        return std::nullopt;
    }
    station.Observe(flight->feedback);
    if (!flight->failed || !roster.CanServe(flight->feedback.ue))
    {
        return std::nullopt;
    }
    m_repeated = flight->failed;
    return flight->feedback.ue;
}

double
FairschedLteLinkLayer::Transmit(Ue ue, SlotCount slot)
{
    auto block = m_repeated ? *m_repeated : FairschedLteTables::Block{ReportedCqi(ue, slot)};
    const Outcome outcome = m_tables->Attempt(block, m_radio->Snr(ue, slot + AIR_DELAY), m_random);
    const double rateMbps = outcome == Outcome::DECODED ? m_tables->BlockMbps(block.cqi) : 0;
    const double sentMbps = m_repeated ? 0 : m_tables->BlockMbps(block.cqi);
    m_flights[slot % ROUND_TRIP] =
        Flight{{ue, slot, rateMbps, sentMbps},
               outcome == Outcome::RETRY ? std::optional(block) : std::nullopt};
    return rateMbps;
}

// What is decoded per slot of airtime has no closed form. All UEs are tried on the same sample of
// the fading, so that the sample's error cancels when their means are compared.
std::optional<double>
FairschedLteLinkLayer::MeanRateMbps(Ue ue) const
{
    const double snr = m_radio->MeanSnr(ue);
    double decodedMbps = 0;
    int slots = 0;
    Random random(0);
    for (const Gains& gains : SampleGains(m_radio->GetDopplerPerSlot(ue)))
    {
        FairschedLteTables::Block block{m_tables->Cqi(snr * gains[0])};
        Outcome outcome = Outcome::RETRY;
        for (; outcome == Outcome::RETRY; ++slots)
        {
            outcome = m_tables->Attempt(block, snr * gains[1 + block.attempts], random);
        }
        decodedMbps += outcome == Outcome::DECODED ? m_tables->BlockMbps(block.cqi) : 0;
    }
    return decodedMbps / slots;
}

const std::vector<FairschedLteLinkLayer::Gains>&
FairschedLteLinkLayer::SampleGains(double dopplerPerSlot) const
{
    std::vector<Gains>& sample = m_gains[dopplerPerSlot];
    if (sample.empty() && dopplerPerSlot == 0)
    {
        sample.resize(256, {1, 1, 1, 1, 1});
    }
    else if (sample.empty())
    {
        sample.resize(4096);
        for (std::size_t i = 0; i < sample.size(); ++i)
        {
            Fading fading(dopplerPerSlot, m_radio->RicianFactor(), Random::Derive(0, i));
            sample[i][0] = fading.Gain(0);
            for (std::size_t attempt = 1; attempt < sample[i].size(); ++attempt)
            {
                sample[i][attempt] = fading.Gain(i % REPORT_PERIOD + attempt * ROUND_TRIP);
            }
        }
    }
    return sample;
}

std::map<std::string, double>
FairschedLteLinkLayer::ParameterDefaults() const
{
    return {{"window", FairschedLteBand::SMOOTHING_SLOTS}};
}

std::optional<SlotCount>
FairschedLteLinkLayer::LongestOutageSlots() const
{
    return OutageSlotsOn(*m_radio);
}

std::optional<SlotCount>
FairschedLteLinkLayer::OutageSlotsOn(const FairschedRadio& radio)
{
    const std::optional<SlotCount> fade = radio.LongestOutageSlots();
    return fade ? std::optional(*fade + ROUND_TRIP * FairschedLteBand::MAX_ATTEMPTS) : fade;
}

} // namespace ns3
