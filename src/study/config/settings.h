// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/config/key.h"
#include "study/config/setting.h"

#include <map>
#include <set>

namespace fairsched
{

/// The settings of one point of a study. It remembers which were read: a key that was given and
/// never read is an error, so read a key only where it has an effect.
///
///     const Key SPEED{"cell.speed-kmh", "30", "The UEs' speed, which sets the Doppler shift."};
///     const double speedKmh = settings[SPEED].Number({0, 1000});
class Settings
{
  public:
    explicit Settings(const std::vector<Setting>& given = {});

    /// Of two settings with one name, the later holds.
    void Give(const std::vector<Setting>& given);

    /// Whether the user gave the key. Asking does not count as reading it.
    bool Has(const Key& key);

    bool WasRead(const Key& key) const;

    /// The user's setting, or else the default. Throws InputError if there is neither.
    Setting operator[](const Key& key);

    /// Replaces a default, for one that depends on the cell or on other keys. A cell is made
    /// first, so it can do this for run.schedulers or run.slots.
    void SetDefault(std::string_view name, std::string text);

    /// The settings of a section whose keys are not declared, such as [ns3]. Their names start
    /// with the section's and a dot.
    std::vector<Setting> Section(std::string_view section);

    /// The text of every setting read so far, defaults included, by name.
    const std::map<std::string, std::string>& Used() const;

    /// The keys that Has was asked about. Giving one's default may not be like giving nothing.
    const std::set<std::string>& Probed() const;

  private:
    std::map<std::string, Setting> m_given;
    std::map<std::string, std::string> m_defaults;
    std::map<std::string, std::string> m_used;
    std::set<std::string> m_probed;
};

} // namespace fairsched
