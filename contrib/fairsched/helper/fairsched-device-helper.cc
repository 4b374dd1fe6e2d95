// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched-device-helper.h"

#include "ns3/fairsched-downlink.h"

namespace ns3
{

void
FairschedDeviceHelper::SetQueueSize(QueueSize size)
{
    m_queueSize = size;
}

void
FairschedDeviceHelper::SetUplink(DataRate rate, Time delay)
{
    m_uplinkRate = rate;
    m_uplinkDelay = delay;
}

NetDeviceContainer
FairschedDeviceHelper::Install(Ptr<FairschedCell> cell, const NodeContainer& ues) const
{
    const auto channel = CreateObject<FairschedChannel>();
    channel->SetAttribute("Delay", TimeValue(m_uplinkDelay));
    NetDeviceContainer devices;
    const auto installOn = [&](Ptr<Node> node) {
        const auto device = CreateObject<FairschedNetDevice>();
        device->SetAttribute("DataRate", DataRateValue(m_uplinkRate));
        device->SetAddress(Mac48Address::Allocate());
        node->AddDevice(device);
        device->SetChannel(channel);
        devices.Add(device);
        return device;
    };

    const Ptr<FairschedNetDevice> base = installOn(cell->GetObject<Node>());
    std::vector<Ptr<FairschedNetDevice>> ueDevices;
    for (auto node = ues.Begin(); node != ues.End(); ++node)
    {
        ueDevices.push_back(installOn(*node));
    }
    const auto downlink = CreateObject<FairschedDownlink>();
    if (m_queueSize)
    {
        downlink->SetAttribute("QueueSize", QueueSizeValue(*m_queueSize));
    }
    downlink->Attach(cell, base, ueDevices);
    return devices;
}

void
FairschedDeviceHelper::EnablePcapInternal(std::string prefix,
                                          Ptr<NetDevice> device,
                                          bool promiscuous,
                                          bool explicitFilename)
{
    // EnablePcapAll offers every device in the simulation.
    if (const auto ours = DynamicCast<FairschedNetDevice>(device))
    {
        PcapHelper pcap;
        const std::string name =
            explicitFilename ? prefix : pcap.GetFilenameFromDevice(prefix, ours);
        pcap.HookDefaultSink(ours,
                             "Sniffer",
                             pcap.CreateFile(name, std::ios::out, PcapHelper::DLT_RAW));
    }
}

} // namespace ns3
