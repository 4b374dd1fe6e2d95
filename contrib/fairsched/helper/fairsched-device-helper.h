// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "ns3/data-rate.h"
#include "ns3/fairsched-cell.h"
#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/queue-size.h"
#include "ns3/trace-helper.h"

namespace ns3
{

/// Gives a radio cell network devices, so that it carries IP packets in place of full buffers.
/// Pcap files hold raw IP.
class FairschedDeviceHelper : public PcapHelperForDevice
{
  public:
    /// The bound on each UE's downlink queue.
    void SetQueueSize(QueueSize size);

    /// Each UE's own link to the base station. By default 50 Mbit/s and 4 ms.
    void SetUplink(DataRate rate, Time delay);

    /// Returns the base station's device and then those of `ues`, which belong in one subnet. The
    /// cell's other UEs keep their full buffers.
    NetDeviceContainer Install(Ptr<FairschedCell> cell, const NodeContainer& ues) const;

  private:
    void EnablePcapInternal(std::string prefix,
                            Ptr<NetDevice> device,
                            bool promiscuous,
                            bool explicitFilename) override;

    std::optional<QueueSize> m_queueSize;
    DataRate m_uplinkRate{50'000'000};
    Time m_uplinkDelay = MilliSeconds(4);
};

} // namespace ns3
