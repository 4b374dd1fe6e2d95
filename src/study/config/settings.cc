// SPDX-License-Identifier: GPL-2.0-only

#include "study/config/settings.h"

namespace fairsched
{

Settings::Settings(const std::vector<Setting>& given)
{
    Give(given);
}

void
Settings::Give(const std::vector<Setting>& given)
{
    for (const Setting& setting : given)
    {
        m_given.insert_or_assign(setting.Name(), setting);
    }
}

bool
Settings::Has(const Key& key)
{
    const std::string name(key.name);
    m_probed.insert(name);
    return m_given.count(name) > 0;
}

bool
Settings::WasRead(const Key& key) const
{
    return m_used.count(std::string(key.name)) > 0;
}

Setting
Settings::operator[](const Key& key)
{
    const std::string name(key.name);
    if (const auto given = m_given.find(name); given != m_given.end())
    {
        m_used[name] = given->second.Text();
        return given->second;
    }
    const std::string& text = m_defaults.try_emplace(name, key.defaultText).first->second;
    if (text.empty())
    {
        throw InputError(name, " is needed here. ", key.help);
    }
    m_used[name] = text;
    return {name, text};
}

void
Settings::SetDefault(std::string_view name, std::string text)
{
    m_defaults[std::string(name)] = std::move(text);
}

std::vector<Setting>
Settings::Section(std::string_view section)
{
    std::vector<Setting> found;
    for (const auto& [name, setting] : m_given)
    {
        if (SectionOf(name) == section)
        {
            m_used[name] = setting.Text();
            found.push_back(setting);
        }
    }
    return found;
}

const std::map<std::string, std::string>&
Settings::Used() const
{
    return m_used;
}

const std::set<std::string>&
Settings::Probed() const
{
    return m_probed;
}

} // namespace fairsched
