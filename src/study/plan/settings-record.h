// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/plan/grid.h"

namespace fairsched
{

/// Which settings the points of a study have read, and so what its results depend on.
class SettingsRecord
{
  public:
    explicit SettingsRecord(const Grid& grid);

    /// Takes in what one point has read.
    void Add(const Settings& settings);

    /// Throws InputError for a key that was given and that no point has read.
    void CheckAllWereRead() const;

    /// An INI file with what was given and with the defaults, but for the keys in `omitted`.
    std::string FormatIni(const std::set<std::string_view>& omitted = {}) const;

  private:
    const Grid& m_grid;
    std::map<std::string, std::set<std::string>> m_texts; ///< The texts read, by name.
    std::set<std::string> m_probed;
};

} // namespace fairsched
