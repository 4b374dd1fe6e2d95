// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/results/table-writer.h"
#include "fairsched/traces/statistics/statistics-file.h"

namespace fairsched
{

/// Writes the time series under another name, until all the input is known to be good.
class SeriesFile
{
  public:
    SeriesFile(std::filesystem::path path, bool hasFloors);
    ~SeriesFile();

    void Add(const MetricsSource& source, const WindowResult& window);
    void Keep();

  private:
    std::filesystem::path m_path;
    bool m_hasFloors;
    TableWriter m_table;
};

} // namespace fairsched
