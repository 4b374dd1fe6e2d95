// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched-radio.h"
#include "fairsched/welfare/beam-channel.h"

#include "ns3/antenna-model.h"

namespace ns3
{

/// A base station with one antenna pattern for each beam, for fairsched::RunBeams. A beam adds its
/// gain towards a UE to that UE's link, whose loss and fading all beams share.
///
/// The mean rates are those of the places where the UEs stand when they are added.
class FairschedBeams : public fairsched::BeamChannel
{
  public:
    /// Starts the radio, which must have no links yet. `seed` holds unless its streams were
    /// assigned. Throws InputError.
    FairschedBeams(Ptr<FairschedRadio> radio,
                   Ptr<MobilityModel> base,
                   std::vector<Ptr<AntennaModel>> beams,
                   Time slotLength,
                   std::uint64_t seed);

    /// Throws InputError.
    void AddUe(Ptr<MobilityModel> mobility, const FairschedRadio::UeOptions& options = {});

    const fairsched::Matrix& MeansMbps() const override;
    void RatesMbps(int beam, fairsched::SlotCount slot, fairsched::RealVector& ratesMbps) override;

  private:
    Ptr<FairschedRadio> m_radio;
    double m_leastSnr = 0;
    Ptr<MobilityModel> m_base;
    std::vector<Ptr<AntennaModel>> m_antennas;

    /// For each beam, its linear gain towards each UE; 0 where it gives no usable signal.
    std::vector<std::vector<double>> m_gains;

    mutable fairsched::Matrix m_meansMbps; ///< Computed when first asked for.
};

} // namespace ns3
