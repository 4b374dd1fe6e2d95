// SPDX-License-Identifier: GPL-2.0-only

#include "study/config/key.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace fairsched
{
namespace
{

std::vector<const Key*>&
Defined()
{
    static std::vector<const Key*> keys;
    return keys;
}

/// Sections come in the order in which a study is thought out, each led by the key that chooses
/// among the others.
auto
Rank(const Key& key)
{
    constexpr std::array SECTIONS{"study", "cell", "traffic", "floors", "run", "output"};
    const std::string_view section = SectionOf(key.name);
    const std::string_view rest = key.name.substr(section.size() + 1);
    return std::tuple(std::find(SECTIONS.begin(), SECTIONS.end(), section) - SECTIONS.begin(),
                      section,
                      rest != "model" && rest != "rule" && rest != "schedulers",
                      rest);
}

} // namespace

Key::Key(std::string_view name, std::string_view defaultText, std::string_view help, KeyKind kind)
    : name(name),
      defaultText(defaultText),
      help(help),
      kind(kind)
{
    Defined().push_back(this);
}

std::vector<const Key*>
Keys()
{
    std::vector<const Key*> keys = Defined();
    std::sort(keys.begin(), keys.end(), [](auto* a, auto* b) { return Rank(*a) < Rank(*b); });
    return keys;
}

const Key*
FindKey(std::string_view name)
{
    const auto found = std::find_if(Defined().begin(), Defined().end(), [&](const Key* key) {
        return key->name == name;
    });
    return found == Defined().end() ? nullptr : *found;
}

KeyKind
KindOf(std::string_view name)
{
    const Key* key = FindKey(name);
    return key == nullptr ? KeyKind::PLAIN : key->kind;
}

std::string_view
SectionOf(std::string_view name)
{
    return name.substr(0, name.find('.'));
}

} // namespace fairsched
