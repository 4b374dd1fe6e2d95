// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <string_view>
#include <vector>

namespace fairsched
{

enum class KeyKind
{
    PLAIN,
    PATHS,     ///< A list of files, which reaches its reader with absolute paths.
    EXECUTION, ///< Does not affect the results, so config.ini leaves it out.
};

/// A key of a study. Define each once, as a global constant beside the code that reads it; --help,
/// the manual, the man page and shell completion all list the keys so defined.
struct Key
{
    /// An empty `defaultText` means that there is no default, or that `help` describes it.
    Key(std::string_view name,
        std::string_view defaultText,
        std::string_view help,
        KeyKind kind = KeyKind::PLAIN);
    Key(const Key&) = delete;

    std::string_view name; ///< section.key
    std::string_view defaultText;
    std::string_view help;
    KeyKind kind;
};

/// Every key, in the order of the manual.
std::vector<const Key*> Keys();

/// Null if there is no key of this name.
const Key* FindKey(std::string_view name);

/// PLAIN for a name that is no key.
KeyKind KindOf(std::string_view name);

/// The section whose keys are ns-3's attributes, which are not declared.
constexpr std::string_view NS3_SECTION = "ns3";

/// The section whose keys are the options of the program that --script names.
constexpr std::string_view SCRIPT_SECTION = "script";

/// What comes before the first dot.
std::string_view SectionOf(std::string_view name);

} // namespace fairsched
