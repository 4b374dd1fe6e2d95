// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/results/table-writer.h"
#include "fairsched/traces/statistics/statistics-file.h"

namespace fairsched
{

/// An object for one result, and a list of them for several. Violation is left out without floors.
std::string FormatMetricsJson(const std::vector<FileMetrics>& results, bool hasFloors);
std::string FormatMetricsText(const std::vector<FileMetrics>& results, bool hasFloors);

/// Writes the time series under another name, until all the input is known to be good.
class SeriesFile
{
  public:
    SeriesFile(std::filesystem::path path, bool hasFloors);
    ~SeriesFile();

    void Add(const MetricsSource& source, const WindowResult& window, bool hasAirtime);
    void Keep();

  private:
    std::filesystem::path m_path;
    std::filesystem::path m_draft;
    bool m_hasFloors;
    TableWriter m_table;
};

} // namespace fairsched
