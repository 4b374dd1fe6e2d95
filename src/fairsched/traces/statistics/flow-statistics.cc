// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/traces/natural-order.h"
#include "fairsched/traces/statistics/flow-xml.h"
#include "fairsched/traces/statistics/measurement.h"
#include "fairsched/traces/statistics/statistics-formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace fairsched
{
namespace
{

using Addresses = std::unordered_set<std::string>;

/// All flows but TCP's acknowledgements, which are the lighter direction of a connection.
std::vector<MonitoredFlow*>
DataFlows(std::vector<MonitoredFlow>& flows)
{
    std::map<std::array<std::string_view, 4>, double> tcpBytes;
    for (const MonitoredFlow& flow : flows)
    {
        if (flow.protocol == "6")
        {
            tcpBytes[{flow.source, flow.sourcePort, flow.destination, flow.destinationPort}] =
                flow.txBytes;
        }
    }
    std::vector<MonitoredFlow*> data;
    for (MonitoredFlow& flow : flows)
    {
        const auto reverse =
            tcpBytes.find({flow.destination, flow.destinationPort, flow.source, flow.sourcePort});
        if (flow.protocol != "6" || reverse == tcpBytes.end() || reverse->second <= flow.txBytes)
        {
            data.push_back(&flow);
        }
    }
    return data;
}

/// The first address of the range is the gateway's.
bool
IsEpcUe(const std::string& address)
{
    return (address.rfind("7.", 0) == 0 && address != "7.0.0.1") ||
           address.rfind("7777:f00d:", 0) == 0;
}

/// FlowMonitor knows addresses and not UEs. ns-3's EPC gives UEs addresses of their own; without
/// it they are the peers of a host that is in every flow or, failing that, the receivers.
Addresses
FindUes(const std::vector<MonitoredFlow*>& flows, bool uplink)
{
    Addresses all;
    Addresses inEpc;
    Addresses nearEnds;
    for (const MonitoredFlow* flow : flows)
    {
        nearEnds.insert(uplink ? flow->source : flow->destination);
        for (const std::string& address : {flow->source, flow->destination})
        {
            all.insert(address);
            if (IsEpcUe(address))
            {
                inEpc.insert(address);
            }
        }
    }
    if (!inEpc.empty())
    {
        return inEpc;
    }
    for (const std::string& host : {flows[0]->source, flows[0]->destination})
    {
        const auto hasHost = [&](const MonitoredFlow* flow) {
            return flow->source == host || flow->destination == host;
        };
        if (all.size() > 2 && std::all_of(flows.begin(), flows.end(), hasHost))
        {
            all.erase(host);
            return all;
        }
    }
    return nearEnds;
}

/// Sets `ue` in the flows that count, and returns the UEs' addresses.
std::vector<std::string>
AssignFlows(std::vector<MonitoredFlow>& flows, bool& uplink)
{
    const std::vector<MonitoredFlow*> data = DataFlows(flows);
    const Addresses ues = FindUes(data, uplink);
    uplink = uplink || std::none_of(data.begin(), data.end(), [&](const MonitoredFlow* flow) {
                 return ues.count(flow->destination) > 0;
             });
    std::map<std::string, std::vector<MonitoredFlow*>, NaturalOrder> flowsByUe;
    for (MonitoredFlow* flow : data)
    {
        if (const std::string& address = uplink ? flow->source : flow->destination;
            ues.count(address) > 0)
        {
            flowsByUe[address].push_back(flow);
        }
    }
    std::vector<std::string> addresses;
    for (const auto& [address, own] : flowsByUe)
    {
        addresses.push_back(address);
        for (MonitoredFlow* flow : own)
        {
            flow->ue = addresses.size();
        }
    }
    return addresses;
}

/// From the first packet to the last, in seconds. A given window must hold that.
std::pair<double, double>
FindWindow(const std::vector<MonitoredFlow>& flows,
           const MetricsOptions& options,
           const std::string& path)
{
    double firstS = HUGE_VAL;
    double lastS = 0;
    for (const MonitoredFlow& flow : flows)
    {
        if (flow.ue)
        {
            firstS = std::min(firstS, flow.firstTxS);
            lastS = std::max({lastS, flow.lastTxS, flow.lastRxS});
        }
    }
    const auto seconds = [](const std::optional<Moment>& moment, double otherwise) {
        return moment ? moment->value * (moment->inSlots ? TTI_S : 1) : otherwise;
    };
    const double fromS = seconds(options.from, firstS);
    const double toS = seconds(options.to, lastS);
    if (fromS > firstS || toS < lastS)
    {
        throw InputError(
            path,
            ": FlowMonitor keeps only totals, so the window must hold all the traffic, from ",
            firstS,
            " to ",
            lastS,
            " s");
    }
    if (toS - fromS < 1e-9)
    {
        throw InputError(path, ": the flows last no time");
    }
    return {fromS, toS};
}

} // namespace

FileMetrics
ReadFlowMonitor(TextFile& file, const MetricsOptions& options)
{
    if (options.onWindow)
    {
        throw InputError(file.Path(),
                         ": FlowMonitor keeps only totals, so there is no time series");
    }
    FlowXml xml = ReadFlowXml(file);
    if (xml.flows.empty())
    {
        throw InputError(file.Path(), ": the file has no flows");
    }
    std::vector<std::string> notes;
    if (xml.cutOffLine)
    {
        notes.push_back(fmt::format("The file is cut off in line {}, and was read up to there.",
                                    *xml.cutOffLine));
    }
    bool uplink = options.uplink;
    std::vector<std::string> addresses;
    if (std::any_of(xml.flows.begin(), xml.flows.end(), [](const MonitoredFlow& flow) {
            return flow.source.empty();
        }))
    {
        notes.emplace_back("Some flows have no addresses, so each flow counts as a UE.");
        for (MonitoredFlow& flow : xml.flows)
        {
            addresses.push_back("flow " + flow.id);
            flow.ue = addresses.size();
        }
    }
    else
    {
        addresses = AssignFlows(xml.flows, uplink);
    }
    if (addresses.empty())
    {
        throw InputError(file.Path(), ": no UE sends data in the uplink");
    }
    if (const auto others = std::count_if(xml.flows.begin(),
                                          xml.flows.end(),
                                          [](const MonitoredFlow& flow) { return !flow.ue; }))
    {
        notes.push_back(fmt::format("{} of the {} flows carry no data {} a UE, and were left out.",
                                    others,
                                    xml.flows.size(),
                                    uplink ? "from" : "to"));
    }

    // The whole window is one slot.
    const auto [fromS, toS] = FindWindow(xml.flows, options, file.Path());
    MetricsOptions whole;
    whole.floors = options.floors;
    Measurement measurement({file.Path(),
                             uplink ? "flow-monitor-uplink" : "flow-monitor-downlink",
                             "",
                             "",
                             "",
                             "",
                             TTI_S},
                            whole,
                            false);
    for (const MonitoredFlow& flow : xml.flows)
    {
        if (flow.ue)
        {
            measurement.Add({*flow.ue, 0, 1, flow.rxBytes * 8e-6 / (toS - fromS)});
        }
    }
    FileMetrics metrics = measurement.Finish();
    metrics.from = fromS / TTI_S;
    metrics.to = toS / TTI_S;
    metrics.cutOff = xml.cutOffLine.has_value();
    metrics.notes = std::move(notes);
    metrics.addresses = std::move(addresses);
    metrics.flows = std::move(xml.flows);
    return metrics;
}

} // namespace fairsched
