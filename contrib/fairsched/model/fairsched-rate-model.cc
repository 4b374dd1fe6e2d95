// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-rate-model.h"

#include "fairsched/channels/fading.h"

#include "ns3/double.h"

#include <cmath>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(FairschedRateModel);
NS_OBJECT_ENSURE_REGISTERED(FairschedShannonRateModel);

TypeId
FairschedRateModel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::FairschedRateModel").SetParent<Object>().SetGroupName("Fairsched");
    return tid;
}

TypeId
FairschedShannonRateModel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::FairschedShannonRateModel")
            .SetParent<FairschedRateModel>()
            .SetGroupName("Fairsched")
            .AddConstructor<FairschedShannonRateModel>()
            .AddAttribute("LeastSnr",
                          "The mean signal-to-noise ratio (dB) below which a UE is not served.",
                          DoubleValue(-20),
                          MakeDoubleAccessor(&FairschedShannonRateModel::m_leastSnrDb),
                          MakeDoubleChecker<double>(-100, 100));
    return tid;
}

double
FairschedShannonRateModel::Efficiency(double snr) const
{
    return std::log2(1 + snr);
}

double
FairschedShannonRateModel::MeanEfficiency(double meanSnr, double ricianFactor) const
{
    return fairsched::MeanSpectralEfficiency(meanSnr, ricianFactor);
}

double
FairschedShannonRateModel::LeastSnr() const
{
    return std::pow(10, m_leastSnrDb / 10);
}

} // namespace ns3
