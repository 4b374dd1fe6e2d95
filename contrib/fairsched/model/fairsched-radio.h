// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched-path-loss.h"
#include "fairsched/channels/channel.h"
#include "fairsched/channels/fading.h"

#include "ns3/nstime.h"
#include "ns3/object.h"

#include <memory>

namespace ns3
{

/// The links from one base station to its UEs: path loss and shadowing, which change slowly, and
/// fast fading, which is computed only for the slots that somebody asks about.
class FairschedRadio : public Object, public fairsched::Channel
{
  public:
    /// What can differ between UEs. The attributes give whatever is left out.
    struct UeOptions
    {
        std::optional<double> speedKmh;
        std::optional<double> sigmaMbps;

        /// If set, the Shannon rate's mean over the fading, in place of what the path loss gives.
        std::optional<double> meanMbps;

        /// If set, the UE has the rates that `sourceUe` has there, and needs no mobility model.
        std::shared_ptr<fairsched::Channel> source;
        fairsched::Ue sourceUe{0};
    };

    static TypeId GetTypeId();

    FairschedRadio();
    ~FairschedRadio() override;

    /// Returns the number of streams used.
    std::int64_t AssignStreams(std::int64_t stream);

    /// `seed` holds unless AssignStreams was called. Throws InputError.
    void Start(Ptr<MobilityModel> base, Time slotLength, std::uint64_t seed);

    /// After Start. Links are indexed in the order of these calls. Throws InputError.
    void AddLink(Ptr<MobilityModel> mobility, const UeOptions& options);

    /// Brings every link's slow loss up to date. Returns false if nothing can have changed.
    bool Update();

    bool HasSignal(fairsched::Ue ue) const;

    /// Before fast fading, as of the last update. A UE with another source of rates has neither.
    std::optional<double> GetSnrDb(fairsched::Ue ue) const;
    std::optional<double> GetDistanceMetres(fairsched::Ue ue) const;

    /// Throws InputError if the UE's rates come from a trace or from Gaussian noise, so that
    /// MeanSnr and Snr mean nothing.
    void RequireSnr(fairsched::Ue ue) const;

    /// Linear, over the fast fading and in one slot.
    double MeanSnr(fairsched::Ue ue) const;
    double Snr(fairsched::Ue ue, fairsched::SlotCount slot);

    /// 0 for a UE whose channel does not fade.
    double GetDopplerPerSlot(fairsched::Ue ue) const;
    double GetBandwidthHz() const;
    double ShannonMbps(double snr) const;
    double RicianFactor() const;

    double RateMbps(fairsched::Ue ue, fairsched::SlotCount slot) override;
    void RatesMbps(const std::vector<fairsched::Ue>& ues,
                   fairsched::SlotCount slot,
                   fairsched::Values& ratesMbps) override;
    std::optional<double> MeanRateMbps(fairsched::Ue ue) const override;
    std::optional<double> IndependentSigmaMbps(fairsched::Ue ue) const override;
    std::optional<fairsched::SlotCount> LongestOutageSlots() const override;
    std::optional<double> WorstDeficitSlots(fairsched::Ue ue) const override;
    bool MayBePeriodic() const override;

  protected:
    void DoDispose() override;
    void NotifyConstructionCompleted() override;

  private:
    enum class Variation
    {
        NONE,
        GAUSSIAN,
        MULTIPATH,
    };

    struct Link
    {
        Ptr<MobilityModel> mobility;
        std::shared_ptr<fairsched::Channel> source;
        fairsched::Ue sourceUe{0};
        Variation variation = Variation::NONE;
        std::optional<fairsched::Fading> fading;
        std::optional<FairschedShadowing> shadowing;
        std::optional<double> givenSnr; ///< In place of the link budget's.
        double sigmaMbps = 0;
        double dopplerPerSlot = 0;
        double frozenGain = 1; ///< The fading of a UE that stands still.
        double distanceMetres = 0;
        double snr = 0;
        bool hasSignal = true;
        double steadyMbps = 0; ///< The rate without variation.
        mutable std::optional<double> meanMbps;
    };

    void ChooseVariation(Link& link, double speedKmh, std::uint64_t seed);
    void UpdateLink(Link& link);
    void Watch(Ptr<MobilityModel> mobility);
    void OnCourseChange(Ptr<const MobilityModel> mobility);

    double m_bandwidthHz = 0;
    double m_frequencyHz = 0;
    double m_txPowerDbm = 0;
    double m_noiseFigureDb = 0;
    double m_leastSnrDb = 0;
    std::string m_fading;
    double m_ricianFactorDb = 0;
    double m_speedKmh = 0;
    double m_sigmaMbps = 0;
    double m_shadowingDb = 0;
    double m_shadowingMetres = 0;
    Ptr<PropagationLossModel> m_lossModel;

    std::optional<std::uint64_t> m_seed;
    std::optional<FairschedPathLoss> m_pathLoss;
    Ptr<MobilityModel> m_base;
    double m_slotSeconds = 0;
    std::vector<Link> m_links;
    std::optional<fairsched::SlotCount> m_outageSlots = 1;
    bool m_drifts = false; ///< Whether the loss can change with nobody saying so.
    bool m_stale = false; ///< Whether a node was moved or the budget changed since the last update.
};

} // namespace ns3
