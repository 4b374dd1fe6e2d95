// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched-link-layer.h"
#include "fairsched-lte-tables.h"

#include <map>

namespace ns3
{

/// Gives a radio cell the rates of ns-3's LTE stack: its CQI, MCS and transport block tables, its
/// late channel reports, and its HARQ.
class FairschedLteLinkLayer : public FairschedLinkLayer
{
  public:
    static TypeId GetTypeId();

    /// The resource blocks of the LTE channel that has or occupies this bandwidth. Throws
    /// InputError if there is none.
    static int ResourceBlocks(double bandwidthHz);

    /// The longest fade on this radio, and the time that HARQ then takes to give up.
    static std::optional<fairsched::SlotCount> OutageSlotsOn(const FairschedRadio& radio);

    void Start(Ptr<FairschedRadio> radio, Time slotLength, std::uint64_t seed) override;
    void AddLink() override;
    bool HasSignal(fairsched::Ue ue) const override;
    std::optional<fairsched::Ue> BeginSlot(fairsched::Station& station) override;
    double Transmit(fairsched::Ue ue, fairsched::SlotCount slot) override;

    double RateMbps(fairsched::Ue ue, fairsched::SlotCount slot) override;
    std::optional<double> MeanRateMbps(fairsched::Ue ue) const override;
    std::optional<fairsched::SlotCount> LongestOutageSlots() const override;
    std::map<std::string, double> ParameterDefaults() const override;

  private:
    // The stack's timing, in slots from the one in which a block is scheduled.
    static constexpr int AIR_DELAY = 2;
    static constexpr int ROUND_TRIP = 7;
    static constexpr int REPORT_AGE = ROUND_TRIP - AIR_DELAY;
    static constexpr int REPORT_PERIOD = 2;

    struct Report
    {
        fairsched::SlotCount slot = -1; ///< In which it was measured.
        int cqi = 0;
    };

    struct Flight
    {
        fairsched::Feedback feedback;
        std::optional<FairschedLteTables::Block> failed; ///< If it is to be sent again.
    };

    /// The fading when a report was measured, and then at each attempt.
    using Gains = std::array<float, 1 + FairschedLteBand::MAX_ATTEMPTS>;

    int ReportedCqi(fairsched::Ue ue, fairsched::SlotCount slot);
    const std::vector<Gains>& SampleGains(double dopplerPerSlot) const;

    Ptr<FairschedRadio> m_radio;
    std::unique_ptr<FairschedLteTables> m_tables;
    fairsched::Random m_random{0};
    std::vector<Report> m_reports;
    std::array<std::optional<Flight>, ROUND_TRIP> m_flights; ///< By slot, in a ring.
    std::optional<FairschedLteTables::Block> m_repeated;     ///< In the current slot.
    mutable std::map<double, std::vector<Gains>> m_gains;    ///< By Doppler shift.
};

} // namespace ns3
