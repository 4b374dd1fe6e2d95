// SPDX-License-Identifier: GPL-2.0-only

#include "cli/metrics-output.h"

#include "fairsched/results/format.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace fairsched
{
namespace
{

using Json = nlohmann::ordered_json;

std::optional<double>
If(bool exists, std::optional<double> value)
{
    return exists ? value : std::nullopt;
}

std::optional<double>
Seconds(const MetricsSource& source, double slots)
{
    return source.slotS ? std::optional(slots / (1 / *source.slotS)) : std::nullopt;
}

/// The labels that the file has.
std::vector<std::pair<const char*, std::string>>
Labels(const MetricsSource& source)
{
    std::vector<std::pair<const char*, std::string>> labels;
    for (const auto& label : {std::pair{"point", source.point},
                              {"scheduler", source.scheduler},
                              {"run", source.run},
                              {"cell", source.cell}})
    {
        if (!label.second.empty())
        {
            labels.push_back(label);
        }
    }
    return labels;
}

std::string
AddressOf(const FileMetrics& metrics, UeId ue)
{
    return ue - 1 < metrics.addresses.size() ? metrics.addresses[ue - 1] : "";
}

Json
ToJson(std::optional<double> value)
{
    const bool whole = value && *value == std::trunc(*value) && std::abs(*value) < 1e15;
    return whole ? Json(static_cast<std::int64_t>(*value)) : value ? Json(*value) : Json();
}

Json
NumberOrText(const std::string& text)
{
    const auto number = ParseNumber(text);
    return number ? ToJson(number) : Json(text);
}

Json
ToJson(const FileMetrics& metrics, const UeResult& ue, bool hasFloors)
{
    const bool airtime = metrics.hasAirtime;
    const auto durationS = Seconds(metrics.source, metrics.to - metrics.from);
    Json json{{"ue", ue.ue},
              {"slots", ToJson(If(airtime, ue.slots))},
              {"share", ToJson(If(airtime, ue.share))},
              {"floor", ToJson(If(hasFloors, ue.floor))},
              {"throughput_mbps", ue.throughputMbps},
              {"rate_mbps", ToJson(ue.rateMbps)},
              {"bytes",
               durationS ? ToJson(std::round(ue.throughputMbps * *durationS * 1e6 / 8)) : Json()}};
    if (!metrics.addresses.empty())
    {
        json["address"] = AddressOf(metrics, ue.ue);
    }
    return json;
}

Json
ToJson(const MonitoredFlow& flow)
{
    const double durationS = flow.lastRxS - flow.firstTxS;
    return {{"flow", NumberOrText(flow.id)},
            {"ue", flow.ue ? Json(*flow.ue) : Json()},
            {"source", flow.source},
            {"destination", flow.destination},
            {"tx_bytes", ToJson(flow.txBytes)},
            {"rx_bytes", ToJson(flow.rxBytes)},
            {"throughput_mbps", durationS > 0 ? flow.rxBytes * 8e-6 / durationS : 0}};
}

Json
ToJson(const FileMetrics& metrics, bool hasFloors)
{
    const MetricsSource& source = metrics.source;
    const RunResult& run = metrics.result;
    Json json{{"file", source.file}, {"format", source.format}};
    for (const auto& [name, text] : Labels(source))
    {
        json[name] = NumberOrText(text);
    }
    json["from_s"] = ToJson(Seconds(source, metrics.from));
    json["to_s"] = ToJson(Seconds(source, metrics.to));
    json["from_slot"] = ToJson(If(metrics.hasAirtime, metrics.from));
    json["slots"] = ToJson(If(metrics.hasAirtime, metrics.to - metrics.from));
    json["floor_violation"] = ToJson(If(metrics.hasAirtime && hasFloors, run.floorViolation));
    json["throughput_mbps"] = run.throughputMbps;
    json["jain_throughput"] = ToJson(run.jainThroughput);
    json["jain_slots"] = ToJson(run.jainSlots);
    json["throughput_p5_mbps"] = run.throughputP5Mbps;
    json["cut_off"] = metrics.cutOff;
    json["notes"] = metrics.notes;
    for (const UeResult& ue : run.ues)
    {
        json["ues"].push_back(ToJson(metrics, ue, hasFloors));
    }
    for (const MonitoredFlow& flow : metrics.flows)
    {
        json["flows"].push_back(ToJson(flow));
    }
    return json;
}

std::string
FormatHeading(const FileMetrics& metrics)
{
    const MetricsSource& source = metrics.source;
    std::string text = fmt::format("{} ({})", source.file, source.format);
    for (const auto& [name, label] : Labels(source))
    {
        text += fmt::format(", {} {}", name, label);
    }
    return text + (source.slotS
                       ? fmt::format(", from {:.10g} to {:.10g} s\n\n",
                                     *Seconds(source, metrics.from),
                                     *Seconds(source, metrics.to))
                       : fmt::format(", slots {:.0f} to {:.0f}\n\n", metrics.from + 1, metrics.to));
}

std::string
FormatUes(const FileMetrics& metrics, bool showsFloors)
{
    const auto row = [&](const auto& ue,
                         const auto& throughput,
                         const auto& share,
                         const auto& floor,
                         const std::string& address) {
        return fmt::format("{:>6} {:>20}", ue, throughput) +
               (metrics.hasAirtime ? fmt::format(" {:>15}", share) : "") +
               (showsFloors ? fmt::format(" {:>8}", floor) : "") +
               (metrics.addresses.empty() ? "" : "  " + address) + "\n";
    };
    const auto percent = [](double fraction) { return fmt::format("{:.2f}%", 100 * fraction); };
    const bool byImsi = metrics.source.format.rfind("lte", 0) == 0;
    std::string text =
        row(byImsi ? "IMSI" : "UE", "Throughput (Mbit/s)", "Share of slots", "Floor", "Address");
    for (const UeResult& ue : metrics.result.ues)
    {
        text += row(ue.ue,
                    fmt::format("{:.4f}", ue.throughputMbps),
                    percent(ue.share),
                    percent(ue.floor),
                    AddressOf(metrics, ue.ue));
    }
    return text;
}

std::string
FormatTotals(const FileMetrics& metrics, bool hasFloors)
{
    const RunResult& run = metrics.result;
    const auto index = [](std::optional<double> value) {
        return value ? fmt::format("{:.4f}", *value) : "none, as all are zero";
    };
    const auto ofSlots = [&](const std::string& text) {
        return metrics.hasAirtime ? text : "unknown, as this file does not show slots";
    };
    std::string text = fmt::format("\nThroughput:                   {:.4f} Mbit/s\n"
                                   "Jain's index over throughput: {}\n"
                                   "Jain's index over slots:      {}\n",
                                   run.throughputMbps,
                                   index(run.jainThroughput),
                                   ofSlots(index(run.jainSlots)));
    if (hasFloors)
    {
        text +=
            "Floor violation:              " + ofSlots(fmt::format("{:.4f}", run.floorViolation)) +
            "\n";
    }
    for (const std::string& note : metrics.notes)
    {
        text += "Note: " + note + "\n";
    }
    return text;
}

} // namespace

std::string
FormatMetricsJson(const std::vector<FileMetrics>& results, bool hasFloors)
{
    Json json;
    for (const FileMetrics& metrics : results)
    {
        json.push_back(ToJson(metrics, hasFloors));
    }
    return (json.size() == 1 ? json[0] : json).dump(2, ' ', false, Json::error_handler_t::replace) +
           "\n";
}

std::string
FormatMetricsText(const std::vector<FileMetrics>& results, bool hasFloors)
{
    std::vector<std::string> parts;
    for (const FileMetrics& metrics : results)
    {
        parts.push_back(FormatHeading(metrics) +
                        FormatUes(metrics, hasFloors && metrics.hasAirtime) +
                        FormatTotals(metrics, hasFloors));
    }
    return Join(parts, "\n");
}

SeriesFile::SeriesFile(std::filesystem::path path, bool hasFloors)
    : m_path(std::move(path)),
      m_draft(fmt::format("{}.{}.part", m_path.string(), getpid())),
      m_hasFloors(hasFloors),
      m_table(m_draft,
              "file,point,scheduler,run,cell,slot,time_s,ue,share,throughput_mbps,floor_violation")
{
}

SeriesFile::~SeriesFile()
{
    std::error_code alreadyKept;
    std::filesystem::remove(m_draft, alreadyKept);
}

void
SeriesFile::Add(const MetricsSource& source, const WindowResult& window, bool hasAirtime)
{
    const std::string labels = Join({CsvText(source.file),
                                     CsvText(source.point),
                                     CsvText(source.scheduler),
                                     CsvText(source.run),
                                     CsvText(source.cell)},
                                    ",");
    for (const WindowResult::Row& row : window.ues)
    {
        m_table.Row(labels,
                    std::nullopt,
                    {},
                    window.slot,
                    Seconds(source, static_cast<double>(window.slot)),
                    row.ue,
                    If(hasAirtime, row.share),
                    row.throughputMbps,
                    If(hasAirtime && m_hasFloors, window.floorViolation));
    }
}

void
SeriesFile::Keep()
{
    m_table.Close();
    std::filesystem::rename(m_draft, m_path);
}

} // namespace fairsched
