// SPDX-License-Identifier: GPL-2.0-only

#include "cli/metrics-series.h"

#include "fairsched/results/format.h"

namespace fairsched
{

SeriesFile::SeriesFile(std::filesystem::path path, bool hasFloors)
    : m_path(std::move(path)),
      m_hasFloors(hasFloors),
      m_table(DraftOf(m_path),
              "file,point,scheduler,run,cell,slot,time_s,ue,share,throughput_mbps,floor_violation")
{
}

SeriesFile::~SeriesFile()
{
    std::error_code alreadyKept;
    std::filesystem::remove(DraftOf(m_path), alreadyKept);
}

void
SeriesFile::Add(const MetricsSource& source, const WindowResult& window)
{
    const std::string labels = Join({CsvText(source.file),
                                     CsvText(source.point),
                                     CsvText(source.scheduler),
                                     CsvText(source.run),
                                     CsvText(source.cell)},
                                    ",");
    const bool hasViolation = source.hasAirtime && m_hasFloors;
    for (const WindowResult::Row& row : window.ues)
    {
        m_table.Row(labels,
                    std::nullopt,
                    {},
                    window.slot,
                    source.Seconds(static_cast<double>(window.slot)),
                    row.ue,
                    source.hasAirtime ? std::optional(row.share) : std::nullopt,
                    row.throughputMbps,
                    hasViolation ? std::optional(window.floorViolation) : std::nullopt);
    }
}

void
SeriesFile::Keep()
{
    m_table.Close();
    std::filesystem::rename(DraftOf(m_path), m_path);
}

} // namespace fairsched
