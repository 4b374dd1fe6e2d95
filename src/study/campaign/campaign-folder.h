// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/campaign/run-store.h"

namespace fairsched
{

/// A campaign's folder, which no other campaign can use while this object lives.
///
/// Workers write into unfinished/, and the result files change only when all runs are in. Wherever
/// the program dies or the power fails, the folder still says which study it holds and which runs
/// are finished.
class CampaignFolder
{
  public:
    /// Throws InputError, and changes nothing, if the folder is in use, cannot be written, or holds
    /// anything that this study would replace. With `overwrite` it removes such files instead.
    CampaignFolder(std::filesystem::path folder,
                   Statistics study,
                   std::string configIni,
                   bool overwrite);

    /// Every finished run that the folder has.
    RunStore FindRuns() const;

    /// Makes an empty folder for each new worker.
    std::vector<std::filesystem::path> AddParts(int count) const;

    /// Writes the result files from a store that has every run, and removes unfinished/.
    Statistics Publish(const RunStore& store) const;

    /// Removes unfinished/, with any runs in it.
    void DropUnfinished() const;

  private:
    class Lock
    {
      public:
        explicit Lock(const std::filesystem::path& folder);
        Lock(const Lock&) = delete;
        ~Lock();

      private:
        int m_descriptor;
    };

    void CheckContents() const;
    CampaignIdentity CheckStudyIn(const std::filesystem::path& folder) const;
    void Clear() const;
    bool HasBegun() const;
    std::vector<std::filesystem::path> Parts() const;
    std::filesystem::path PartNumber(std::size_t number) const;

    /// Makes a folder that says which study this is.
    void MakeDescribed(const std::filesystem::path& folder) const;

    [[noreturn]] void Refuse(const std::string& what) const;

    std::filesystem::path m_folder;
    std::filesystem::path m_unfinished;
    Statistics m_study;
    std::string m_configIni;
    Lock m_lock;
};

} // namespace fairsched
