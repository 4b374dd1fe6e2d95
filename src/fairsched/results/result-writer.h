// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/results/table-writer.h"

namespace fairsched
{

/// Writes the CSV files of any number of runs, one after another, into a folder that exists.
/// It finds `cell` and the extras in the rows themselves: nobody has to declare their columns.
/// A failed write is a std::system_error. ns-3 scripts use ResultFolder.
class ResultWriter : public ResultSink
{
  public:
    /// slots.csv is made when the first slot is reported.
    ResultWriter(const std::filesystem::path& folder, const std::vector<std::string>& sweptKeys);

    /// Labels the rows from now on with a GroupPrefix and a run's number.
    void BeginRun(const std::string& groupPrefix, std::uint64_t run);

    void OnSlot(const SlotResult& slot) override;
    void OnWindow(const WindowResult& window) override;
    void OnAnswer(const AnswerResult& answer) override;

    /// When it returns, all rows so far are in the files.
    void OnRun(const RunResult& run) override;

    /// The bytes so far in each of TABLE_FILES.
    std::vector<std::uintmax_t> FileSizes() const;

    /// Reports the failures that a network file system keeps until the end.
    void Close();

  private:
    std::vector<TableWriter*> Tables();

    std::filesystem::path m_folder;
    std::string m_slotsHeader;
    std::string m_label;
    std::optional<TableWriter> m_slots;
    TableWriter m_windows;
    TableWriter m_answers;
    TableWriter m_ues;
    TableWriter m_runs;
};

} // namespace fairsched
