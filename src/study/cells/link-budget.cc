// SPDX-License-Identifier: GPL-2.0-only

#include "study/cells/link-budget.h"

#include "study/cells/layout.h"
#include "study/cells/ns3-run.h"

#include "ns3/double.h"

namespace fairsched
{

const Key CELL_BANDWIDTH_MHZ{"cell.bandwidth-mhz", "9", "The bandwidth that carries data."};
const Key CELL_FREQUENCY_MHZ{"cell.frequency-mhz", "2500", "The carrier frequency."};
const Key CELL_FADING{
    "cell.fading",
    "rayleigh",
    "rayleigh, rician, gaussian (the rate plus noise of cell.sigma, cut off at 0) or none."};

namespace
{

const Key TX_POWER{"cell.tx-power-dbm", "43", "The base station's power, antenna gains included."};
const Key NOISE_FIGURE{"cell.noise-figure-db", "9", "The UEs' noise figure."};
const Key LOSS{"cell.loss",
               "okumura-hata",
               "The path loss: okumura-hata, friis, log-distance, 3gpp-uma, 3gpp-umi, 3gpp-rma or "
               "3gpp-indoor. The 3GPP models bring their own default mast and radius."};

constexpr auto LOG_DISTANCE = "ns3::LogDistancePropagationLossModel";

struct LossModel
{
    std::string_view name;
    std::string_view type;
    Range frequencyMhz = {1, 1e6};
    const char* mastMetres = nullptr;
    const char* radiusMetres = nullptr;
};

// The masts are those of 3GPP TR 38.901, and the radii about its distances between sites.
const std::vector<LossModel> LOSS_MODELS{
    {"okumura-hata", "ns3::OkumuraHataPropagationLossModel"},
    {"friis", "ns3::FriisPropagationLossModel"},
    {"log-distance", LOG_DISTANCE},
    {"3gpp-uma", "ns3::ThreeGppUmaPropagationLossModel", {500, 1e5}, "25", "500"},
    {"3gpp-umi", "ns3::ThreeGppUmiStreetCanyonPropagationLossModel", {500, 1e5}, "10", "200"},
    {"3gpp-rma", "ns3::ThreeGppRmaPropagationLossModel", {500, 3e4}, "35", "1732"},
    {"3gpp-indoor", "ns3::ThreeGppIndoorOfficePropagationLossModel", {500, 1e5}, "3", "20"},
};

/// Friis's formula at 1 m.
double
FirstMetreLossDb(double frequencyMhz)
{
    return 20 * std::log10(frequencyMhz) - 27.552;
}

} // namespace

LinkBudget::LinkBudget(Settings& settings)
    : txPowerDbm(settings[TX_POWER].Number({-100, 200})),
      noiseFigureDb(settings[NOISE_FIGURE].Number({0, 100}))
{
    const LossModel& loss = settings[LOSS].Entry(LOSS_MODELS);
    lossType = loss.type;
    frequencyMhz = settings[CELL_FREQUENCY_MHZ].Number(loss.frequencyMhz);
    if (loss.mastMetres)
    {
        settings.SetDefault(CELL_MAST_HEIGHT.name, loss.mastMetres);
        settings.SetDefault(CELL_RADIUS.name, loss.radiusMetres);
    }
}

ns3::ObjectFactory
LinkBudget::LossFactory() const
{
    ns3::ObjectFactory factory(lossType);
    if (lossType == LOG_DISTANCE)
    {
        // ns-3's own value is for 5.15 GHz.
        SetUnlessGiven(factory, "ReferenceLoss", ns3::DoubleValue(FirstMetreLossDb(frequencyMhz)));
    }
    return factory;
}

} // namespace fairsched
