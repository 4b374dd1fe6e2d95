// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-radio.h"

#include "fairsched-scheduling.h"
#include "fairsched/base/text.h"
#include "fairsched/channels/gaussian-channel.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/okumura-hata-propagation-loss-model.h"

#include <algorithm>

namespace ns3
{

using namespace fairsched;

namespace
{

constexpr double THERMAL_NOISE_DBM_PER_HZ = -174;

/// The mean of max(0, X) for a Gaussian X.
double
RectifiedMean(double mean, double sigma)
{
    if (sigma == 0)
    {
        return mean;
    }
    const double z = mean / sigma;
    return mean * std::erfc(-z / M_SQRT2) / 2 + sigma * std::exp(-z * z / 2) / std::sqrt(2 * M_PI);
}

} // namespace

FairschedRadio::FairschedRadio() = default;
FairschedRadio::~FairschedRadio() = default;

void
FairschedRadio::NotifyConstructionCompleted()
{
    Object::NotifyConstructionCompleted();
    if (!m_lossModel)
    {
        m_lossModel = CreateObject<OkumuraHataPropagationLossModel>();
    }
}

void
FairschedRadio::DoDispose()
{
    m_links.clear();
    m_base = nullptr;
    Object::DoDispose();
}

std::int64_t
FairschedRadio::AssignStreams(std::int64_t stream)
{
    m_seed = FairschedSeed(stream);
    return 1 + FairschedPathLoss::AssignStreams(m_lossModel, stream + 1);
}

void
FairschedRadio::Start(Ptr<MobilityModel> base, Time slotLength, std::uint64_t seed)
{
    const std::vector<std::string> kinds{"rayleigh", "rician", "gaussian", "none"};
    m_fading = Lowercase(Trim(m_fading));
    if (std::find(kinds.begin(), kinds.end(), m_fading) == kinds.end())
    {
        throw InputError(DescribeUnknown("Fading", m_fading, kinds));
    }
    m_seed = m_seed.value_or(seed);
    m_slotSeconds = slotLength.GetSeconds();
    m_pathLoss.emplace(m_lossModel, m_frequencyHz);
    m_drifts = !m_pathLoss->IsGeometric();
    m_stale = false;
    m_base = base;
    if (base)
    {
        Watch(base);
    }
}

void
FairschedRadio::AddLink(Ptr<MobilityModel> mobility, const UeOptions& options)
{
    Link& link = m_links.emplace_back();
    if (options.source)
    {
        link.source = options.source;
        link.sourceUe = options.sourceUe;
        const std::optional<SlotCount> outage = link.source->LongestOutageSlots();
        m_outageSlots = outage && m_outageSlots ? std::max(outage, m_outageSlots) : std::nullopt;
        return;
    }
    if (!m_base || !mobility)
    {
        throw InputError(m_base ? "UE " + std::to_string(m_links.size()) : "the base station",
                         " has no mobility model; install one with MobilityHelper");
    }
    // Stream 0 is the Gaussian noise of all UEs.
    const std::uint64_t seed = Random::Derive(*m_seed, m_links.size());
    link.mobility = mobility;
    link.sigmaMbps = options.sigmaMbps.value_or(m_sigmaMbps);
    ChooseVariation(link, options.speedKmh.value_or(m_speedKmh), Random::Derive(seed, 0));
    if (options.meanMbps)
    {
        const double bitsPerHz = *options.meanMbps * 1e6 / m_bandwidthHz;
        link.givenSnr = link.variation == Variation::MULTIPATH
                            ? SnrForMeanEfficiency(bitsPerHz, RicianFactor())
                            : std::expm1(bitsPerHz * M_LN2) / link.frozenGain;
    }
    if (m_shadowingDb > 0)
    {
        link.shadowing.emplace(mobility->GetPosition(), Random::Derive(seed, 1));
    }
    Watch(mobility);
    UpdateLink(link);
}

void
FairschedRadio::ChooseVariation(Link& link, double speedKmh, std::uint64_t seed)
{
    if (m_fading == "gaussian")
    {
        link.variation = Variation::GAUSSIAN;
    }
    else if (m_fading != "none")
    {
        const double doppler = DopplerPerSlot(speedKmh, m_frequencyHz / 1e6, m_slotSeconds);
        link.fading.emplace(doppler, RicianFactor(), seed);
        if (doppler == 0)
        {
            link.frozenGain = link.fading->Gain(0);
            return;
        }
        link.variation = Variation::MULTIPATH;
        link.dopplerPerSlot = doppler;
        if (m_outageSlots)
        {
            m_outageSlots = std::max(*m_outageSlots, LongestFadeSlots(doppler));
        }
    }
}

void
FairschedRadio::Watch(Ptr<MobilityModel> mobility)
{
    m_drifts = m_drifts || !DynamicCast<ConstantPositionMobilityModel>(mobility);
    if (!m_drifts)
    {
        mobility->TraceConnectWithoutContext("CourseChange",
                                             MakeCallback(&FairschedRadio::OnCourseChange, this));
    }
}

void
FairschedRadio::OnCourseChange(Ptr<const MobilityModel> mobility)
{
    m_stale = true;
}

bool
FairschedRadio::Update()
{
    if (!m_drifts && !m_stale)
    {
        return false;
    }
    m_stale = false;
    // All of them, asked about or not: some loss models draw a random number at every call.
    for (Link& link : m_links)
    {
        if (!link.source)
        {
            UpdateLink(link);
        }
    }
    return true;
}

void
FairschedRadio::UpdateLink(Link& link)
{
    const double noiseDbm =
        THERMAL_NOISE_DBM_PER_HZ + 10 * std::log10(m_bandwidthHz) + m_noiseFigureDb;
    double snrDb = link.givenSnr
                       ? 10 * std::log10(*link.givenSnr)
                       : m_pathLoss->RxPowerDbm(m_txPowerDbm, m_base, link.mobility) - noiseDbm;
    const Vector position = link.mobility->GetPosition();
    if (link.shadowing)
    {
        snrDb += m_shadowingDb * link.shadowing->MoveTo(position, m_shadowingMetres);
    }
    const Vector offset = position - m_base->GetPosition();
    link.distanceMetres = std::hypot(offset.x, offset.y);

    link.snr = std::pow(10, snrDb / 10);
    link.hasSignal = link.givenSnr || snrDb + 10 * std::log10(link.frozenGain) >= m_leastSnrDb;
    link.steadyMbps = ShannonMbps(link.snr * link.frozenGain);
    link.meanMbps.reset();
}

double
FairschedRadio::ShannonMbps(double snr) const
{
    return m_bandwidthHz * 1e-6 * std::log2(1 + snr);
}

double
FairschedRadio::RicianFactor() const
{
    return m_fading == "rician" ? std::pow(10, m_ricianFactorDb / 10) : 0;
}

bool
FairschedRadio::HasSignal(Ue ue) const
{
    return m_links[ue].hasSignal;
}

std::optional<double>
FairschedRadio::GetSnrDb(Ue ue) const
{
    const Link& link = m_links[ue];
    return link.snr > 0 ? std::optional(10 * std::log10(link.snr)) : std::nullopt;
}

std::optional<double>
FairschedRadio::GetDistanceMetres(Ue ue) const
{
    const Link& link = m_links[ue];
    return link.source || link.givenSnr ? std::nullopt : std::optional(link.distanceMetres);
}

void
FairschedRadio::RequireSnr(Ue ue) const
{
    if (m_links[ue].source || m_links[ue].variation == Variation::GAUSSIAN)
    {
        throw InputError(
            "LTE and beams need each slot's signal-to-noise ratio, which a trace of rates and "
            "gaussian fading lack. Accepted: rayleigh, rician or no fading");
    }
}

double
FairschedRadio::MeanSnr(Ue ue) const
{
    return m_links[ue].snr * m_links[ue].frozenGain;
}

double
FairschedRadio::Snr(Ue ue, SlotCount slot)
{
    Link& link = m_links[ue];
    return link.variation == Variation::MULTIPATH ? link.snr * link.fading->Gain(slot)
                                                  : MeanSnr(ue);
}

double
FairschedRadio::GetDopplerPerSlot(Ue ue) const
{
    return m_links[ue].dopplerPerSlot;
}

double
FairschedRadio::GetBandwidthHz() const
{
    return m_bandwidthHz;
}

double
FairschedRadio::RateMbps(Ue ue, SlotCount slot)
{
    Link& link = m_links[ue];
    switch (link.variation)
    {
    case Variation::MULTIPATH:
        return ShannonMbps(link.snr * link.fading->Gain(slot));
    case Variation::GAUSSIAN:
        return std::max(0.0,
                        link.steadyMbps +
                            link.sigmaMbps * SlotNoise(Random::Derive(*m_seed, 0), ue, slot));
    default:
        return link.source ? link.source->RateMbps(link.sourceUe, slot) : link.steadyMbps;
    }
}

void
FairschedRadio::RatesMbps(const std::vector<Ue>& ues, SlotCount slot, Values& ratesMbps)
{
    for (const Ue ue : ues)
    {
        ratesMbps[ue] = FairschedRadio::RateMbps(ue, slot);
    }
}

std::optional<double>
FairschedRadio::MeanRateMbps(Ue ue) const
{
    const Link& link = m_links[ue];
    switch (link.variation)
    {
    case Variation::MULTIPATH:
        if (!link.meanMbps)
        {
            link.meanMbps = m_bandwidthHz * 1e-6 * MeanSpectralEfficiency(link.snr, RicianFactor());
        }
        return link.meanMbps;
    case Variation::GAUSSIAN:
        return RectifiedMean(link.steadyMbps, link.sigmaMbps);
    default:
        return link.source ? link.source->MeanRateMbps(link.sourceUe) : link.steadyMbps;
    }
}

std::optional<double>
FairschedRadio::IndependentSigmaMbps(Ue ue) const
{
    const Link& link = m_links[ue];
    if (link.source)
    {
        return link.source->IndependentSigmaMbps(link.sourceUe);
    }
    // Cutting off at 0 is 1-Lipschitz, so the sub-Gaussian constant stays.
    return link.variation == Variation::GAUSSIAN && !m_drifts ? std::optional(link.sigmaMbps)
                                                              : std::nullopt;
}

std::optional<SlotCount>
FairschedRadio::LongestOutageSlots() const
{
    return m_outageSlots;
}

std::optional<double>
FairschedRadio::WorstDeficitSlots(Ue ue) const
{
    const Link& link = m_links[ue];
    return link.source ? link.source->WorstDeficitSlots(link.sourceUe) : std::nullopt;
}

bool
FairschedRadio::MayBePeriodic() const
{
    return std::any_of(m_links.begin(), m_links.end(), [](const Link& link) {
        return link.source && link.source->MayBePeriodic();
    });
}

} // namespace ns3
