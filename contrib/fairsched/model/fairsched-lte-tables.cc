// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-lte-tables.h"

#include "ns3/lte-amc.h"
#include "ns3/lte-mi-error-model.h"
#include "ns3/lte-spectrum-value-helper.h"

#include <cmath>

namespace ns3
{
namespace
{

/// The code rate that ns-3's error model assumes for the MCS of each CQI. It does not export them.
constexpr std::array<double, FairschedLteBand::CQIS> CODE_RATES{0.08,
                                                                0.08,
                                                                0.11,
                                                                0.19,
                                                                0.3,
                                                                0.44,
                                                                0.3,
                                                                0.37,
                                                                0.48,
                                                                0.6,
                                                                0.45,
                                                                0.55,
                                                                0.65,
                                                                0.75,
                                                                0.85,
                                                                0.92};

/// Any carrier will do, since only the number of resource blocks matters.
constexpr int EARFCN = 100;

/// The least signal-to-noise ratio that is enough, to 0.02 dB.
template <typename Predicate>
double
LeastSnrFor(const Predicate& isEnough)
{
    double low = 1e-3;
    double high = 1e4;
    while (high > 1.005 * low)
    {
        const double middle = std::sqrt(low * high);
        (isEnough(middle) ? high : low) = middle;
    }
    return high;
}

} // namespace

FairschedLteTables::FairschedLteTables(int resourceBlocks)
    : m_band(resourceBlocks),
      m_spectrum(LteSpectrumValueHelper::GetSpectrumModel(EARFCN, resourceBlocks)),
      m_probe(m_spectrum)
{
    for (std::size_t i = 0; i < m_missedGrants.size(); ++i)
    {
        m_missedGrants[i] =
            LteMiErrorModel::GetPcfichPdcchError(Flat((i + 0.5) / m_missedGrants.size()));
    }
    const auto amc = CreateObject<LteAmc>();
    for (int cqi = 0; cqi < FairschedLteBand::CQIS; ++cqi)
    {
        m_leastSnrs[cqi] = LeastSnrFor([&](double snr) {
            return amc->CreateCqiFeedbacks(Flat(snr), resourceBlocks).front() >= cqi;
        });
        for (int earlier = 0; earlier < FairschedLteBand::MAX_ATTEMPTS; ++earlier)
        {
            const double least =
                LeastSnrFor([&](double snr) { return ErrorRate(cqi, earlier, snr) < 0.5; });
            m_leastInformation[cqi][earlier] = Information(cqi, least);
        }
    }
}

FairschedLteTables::Outcome
FairschedLteTables::Attempt(Block& block, double snr, fairsched::Random& random)
{
    if (snr < 1 && random.Uniform() < m_missedGrants[static_cast<int>(snr * m_missedGrants.size())])
    {
        return Outcome::LOST; // The UE misses the grant, and so sends no feedback.
    }
    block.information += Information(block.cqi, snr);
    const double least = m_leastInformation[block.cqi][block.attempts++];
    if (block.information / block.attempts >= least)
    {
        return Outcome::DECODED;
    }
    return block.attempts < FairschedLteBand::MAX_ATTEMPTS ? Outcome::RETRY : Outcome::LOST;
}

double
FairschedLteTables::Information(int cqi, double snr)
{
    m_probe[0] = snr;
    return LteMiErrorModel::Mib(m_probe, m_firstBlock, m_band.mcs[cqi]);
}

double
FairschedLteTables::ErrorRate(int cqi, int earlierAttempts, double snr) const
{
    const SpectrumValue sinr = Flat(snr);
    const std::uint16_t bytes = m_band.blockBytes[cqi];
    const int mcs = m_band.mcs[cqi];
    LteHarqPhy harq;
    for (int i = 0; i < earlierAttempts; ++i)
    {
        harq.UpdateDlHarqProcessStatus(0,
                                       0,
                                       LteMiErrorModel::Mib(sinr, m_firstBlock, mcs),
                                       bytes,
                                       bytes / CODE_RATES[cqi]);
    }
    const HarqProcessInfoList_t history = harq.GetHarqProcessInfoDl(0, 0);
    return LteMiErrorModel::GetTbDecodificationStats(sinr, m_firstBlock, bytes, mcs, history).tbler;
}

SpectrumValue
FairschedLteTables::Flat(double snr) const
{
    SpectrumValue sinr(m_spectrum);
    sinr = snr;
    return sinr;
}

} // namespace ns3
