// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/results/format.h"

#include "fairsched/base/text.h"

namespace fairsched
{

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
