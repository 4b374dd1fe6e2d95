// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/results/format.h"

#include "fairsched/base/text.h"

#include <map>

namespace fairsched
{

std::string
LabelHeader(const std::vector<std::string>& sweptKeys)
{
    std::string header = "point,";
    for (const std::string& key : sweptKeys)
    {
        header += CsvText(key) + ',';
    }
    return header + "scheduler,run";
}

std::string
FixedHeader(std::string_view file, const std::vector<std::string>& sweptKeys)
{
    const std::map<std::string_view, const char*> columns{
        {SLOTS_FILE, "slot,ue,rate_mbps"},
        {WINDOWS_FILE, "slot,ue,share,throughput_mbps,floor_violation"},
        {ANSWERS_FILE, "slot,answer,correct,floor_violation"},
        {UES_FILE,
         "ue,slots,share,floor,throughput_mbps,rate_mbps,servable_slots,longest_wait_slots,"
         "true_mean_mbps,optimal_share"},
        {RUNS_FILE,
         "slots,identified_slot,answer,correct,floor_violation,throughput_mbps,jain_throughput,"
         "jain_slots,throughput_p5_mbps,longest_wait_slots,withdrawals,leader,lower_bound_slots,"
         "price_of_fairness,note"}};
    return LabelHeader(sweptKeys) + ',' + columns.at(file);
}

std::size_t
FixedColumnCount(std::string_view file)
{
    return Split(FixedHeader(file, {}), ',').size() - Split(LabelHeader({}), ',').size();
}

std::string
CsvText(std::string_view text)
{
    text = Trim(text);
    const bool formula = text.find_first_of("=+-@") == 0 && !ParseNumber(text);
    std::string cell = formula ? "'" : "";
    for (const char letter : text)
    {
        if (letter == '"')
        {
            cell += '"';
        }
        cell += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    // Some spreadsheets split at semicolons.
    return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::string
GroupPrefix(int point, const std::vector<std::string>& sweptValues, std::string_view scheduler)
{
    std::string prefix = std::to_string(point) + ',';
    for (const std::string& value : sweptValues)
    {
        prefix += CsvText(value) + ',';
    }
    return prefix + CsvText(scheduler) + ',';
}

} // namespace fairsched
