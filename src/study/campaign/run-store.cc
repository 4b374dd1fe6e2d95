// SPDX-License-Identifier: GPL-2.0-only

#include "study/campaign/run-store.h"

#include "fairsched/results/format.h"
#include "fairsched/results/output-file.h"

#include <sys/resource.h>

#include <algorithm>
#include <set>

namespace fairsched
{
namespace
{

namespace fs = std::filesystem;

/// Each source has a file open at once, and there can be more than the usual limit of 1024.
void
AllowManyOpenFiles()
{
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

/// One source's file. It has `cell` and the extras in the order in which its writer met them.
class SourceTable
{
  public:
    SourceTable(ResultReader rows, std::size_t fixedColumns)
        : m_rows(std::move(rows)),
          m_extras(m_rows.Columns().begin() + std::min(fixedColumns, m_rows.Columns().size()),
                   m_rows.Columns().end())
    {
    }

    const std::vector<std::string>& Extras() const
    {
        return m_extras;
    }

    /// Returns whether the run had any row.
    bool CopyRun(const RunId& id, const std::vector<std::string>& extras, OutputFile& file)
    {
        m_rows.SkipTo(id);
        const bool found = m_rows.At(id);
        const bool alike = extras == m_extras;
        for (; m_rows.At(id); m_rows.Next())
        {
            alike ? file.Write(m_rows.Line()) : WriteRearranged(extras, file);
            file.Write("\n");
        }
        return found;
    }

  private:
    void WriteRearranged(const std::vector<std::string>& extras, OutputFile& file)
    {
        // Extras are numbers, so no comma among them is quoted.
        std::string_view fixed = m_rows.Line();
        for (std::size_t i = 0; i < m_extras.size(); ++i)
        {
            fixed = fixed.substr(0, fixed.rfind(','));
        }
        file.Write(fixed);
        for (const std::string& column : extras)
        {
            file.Write(",");
            file.Write(m_rows.Text(m_rows.Column(column)));
        }
    }

    ResultReader m_rows;
    std::vector<std::string> m_extras;
};

} // namespace

RunStore::RunStore(const Statistics& study)
    : m_study(study)
{
    std::int64_t schedulers = 0;
    for (const PointStatistics& point : study.points)
    {
        m_schedulersBefore.push_back(schedulers);
        schedulers += static_cast<std::int64_t>(point.schedulers.size());
    }
    m_owners.resize(schedulers * study.campaign->runs);
}

bool
RunStore::IsWanted(const RunId& id) const
{
    // Dealt out diagonally, every shard gets its part of each scheduler's runs, a study with one
    // run is spread too, and no run changes its shard when more are asked for.
    const CampaignIdentity& campaign = *m_study.campaign;
    const std::int64_t diagonal = m_schedulersBefore[id.point] + id.scheduler + id.run - 1;
    return id.run <= campaign.runs && diagonal % campaign.shards == campaign.shard - 1;
}

std::size_t
RunStore::IndexOf(const RunId& id) const
{
    return (m_schedulersBefore[id.point] + id.scheduler) * m_study.campaign->runs + id.run - 1;
}

template <typename Action>
void
RunStore::ForEachRun(const Action& action) const
{
    for (int point = 0; point < static_cast<int>(m_study.points.size()); ++point)
    {
        const auto schedulers = static_cast<int>(m_study.points[point].schedulers.size());
        for (int scheduler = 0; scheduler < schedulers; ++scheduler)
        {
            for (RunId id{point, scheduler, 1}; id.run <= m_study.campaign->runs; ++id.run)
            {
                if (IsWanted(id))
                {
                    action(id, m_owners[IndexOf(id)]);
                }
            }
        }
    }
}

void
RunStore::AddResults(const fs::path& folder)
{
    Add({folder, TextFile::Truncation::REFUSE}, RUNS_FILE, [](ResultReader&) { return true; });
}

void
RunStore::AddPart(const fs::path& folder)
{
    std::map<std::string_view, std::uintmax_t> sizes;
    for (const char* file : TABLE_FILES)
    {
        sizes[file] = fs::exists(folder / file) ? fs::file_size(folder / file) : 0;
    }
    Add({folder, TextFile::Truncation::ACCEPT}, DONE_FILE, [&](ResultReader& done) {
        return std::all_of(sizes.begin(), sizes.end(), [&](const auto& file) {
            return done.Number(done.Column(file.first)) <= static_cast<double>(file.second);
        });
    });
}

void
RunStore::Add(Source source,
              const char* listFile,
              const std::function<bool(ResultReader&)>& isWhole)
{
    ResultReader list(source.folder / listFile, m_study, source.truncation);
    for (; !list.AtEnd() && isWhole(list); list.Next())
    {
        if (IsWanted(list.Id()) && m_owners[IndexOf(list.Id())] == 0)
        {
            m_owners[IndexOf(list.Id())] = static_cast<std::int32_t>(m_sources.size() + 1);
            ++source.runs;
        }
    }
    if (source.runs > 0)
    {
        m_sources.push_back(std::move(source));
    }
}

std::int64_t
RunStore::FinishedCount() const
{
    std::int64_t count = 0;
    for (const Source& source : m_sources)
    {
        count += source.runs;
    }
    return count;
}

std::vector<RunId>
RunStore::Missing() const
{
    std::vector<RunId> missing;
    ForEachRun([&](const RunId& id, std::int32_t owner) {
        if (owner == 0)
        {
            missing.push_back(id);
        }
    });
    return missing;
}

void
RunStore::Gather(const fs::path& folder) const
{
    AllowManyOpenFiles();
    for (const char* file : TABLE_FILES)
    {
        if (file != std::string_view(SLOTS_FILE) || m_study.campaign->writesSlots)
        {
            GatherTable(file, folder);
        }
    }
}

void
RunStore::GatherTable(const char* file, const fs::path& folder) const
{
    std::string header = FixedHeader(file, m_study.sweptKeys);
    std::vector<std::optional<SourceTable>> tables(m_sources.size());
    std::set<std::string> names;
    for (std::size_t i = 0; i < tables.size(); ++i)
    {
        const Source& source = m_sources[i];
        const bool neverServed = source.truncation == TextFile::Truncation::ACCEPT &&
                                 file == std::string_view(SLOTS_FILE) &&
                                 !fs::exists(source.folder / file);
        if (!neverServed)
        {
            tables[i].emplace(ResultReader(source.folder / file, m_study, source.truncation),
                              FixedColumnCount(file));
            names.insert(tables[i]->Extras().begin(), tables[i]->Extras().end());
        }
    }
    const std::vector<std::string> extras(names.begin(), names.end());
    for (const std::string& name : extras)
    {
        header += ',' + CsvText(name);
    }

    OutputFile output(folder / file);
    output.Write(header + '\n');
    ForEachRun([&](const RunId& id, std::int32_t owner) {
        const bool found =
            owner > 0 && tables[owner - 1] && tables[owner - 1]->CopyRun(id, extras, output);
        if (!found && file == std::string_view(RUNS_FILE))
        {
            throw std::runtime_error(DescribeRun(m_study, id) + " left no result");
        }
    });
    output.Close();
}

} // namespace fairsched
