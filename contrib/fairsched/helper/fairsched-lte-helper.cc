// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-lte-helper.h"

#include "fairsched/base/text.h"

#include "ns3/component-carrier-enb.h"
#include "ns3/lte-enb-net-device.h"
#include "ns3/lte-helper.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

namespace ns3
{

using namespace fairsched;

namespace
{

/// Stops the simulation at its start unless an eNB has been installed since this call.
void
ExpectAnotherEnb(const std::string& setting)
{
    Simulator::ScheduleNow([setting, before = FairschedDevices<LteEnbNetDevice>().size()] {
        if (FairschedDevices<LteEnbNetDevice>().size() == before)
        {
            FairschedFail(InputError(setting, " has to be set before InstallEnbDevice"));
        }
    });
}

} // namespace

FairschedLteHelper::FairschedLteHelper(Ptr<LteHelper> lte)
    : m_lte(lte)
{
    m_lte->SetSchedulerType(FairschedFfMacScheduler::GetTypeId().GetName());
    ExpectAnotherEnb("the scheduler's type");
}

FairschedLteHelper::~FairschedLteHelper() = default;

void
FairschedLteHelper::Set(const std::string& attribute, const std::string& value)
{
    const TypeId type = FairschedFfMacScheduler::GetTypeId();
    TypeId::AttributeInformation info;
    if (!type.LookupAttributeByName(attribute, &info))
    {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            names.push_back(type.GetAttribute(i).name);
        }
        FairschedFail(InputError(DescribeUnknown("attribute", attribute, names)));
    }
    m_lte->SetSchedulerAttribute(attribute, StringValue(value));
    ExpectAnotherEnb(attribute);
}

Ptr<FairschedFfMacScheduler>
FairschedLteHelper::GetScheduler(Ptr<NetDevice> enb, std::uint8_t carrier)
{
    const auto device = DynamicCast<LteEnbNetDevice>(enb);
    if (!device || device->GetCcMap().count(carrier) == 0)
    {
        FairschedFail(InputError("GetScheduler needs an eNB that has carrier ", +carrier));
    }
    const Ptr<FfMacScheduler> found =
        DynamicCast<ComponentCarrierEnb>(device->GetCcMap().at(carrier))->GetFfMacScheduler();
    const auto scheduler = DynamicCast<FairschedFfMacScheduler>(found);
    if (!scheduler)
    {
        FairschedFail(InputError("the eNB runs ",
                                 found->GetInstanceTypeId().GetName(),
                                 "; the scheduler's type has to be set before InstallEnbDevice"));
    }
    return scheduler;
}

} // namespace ns3
