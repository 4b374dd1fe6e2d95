// SPDX-License-Identifier: GPL-2.0-only

#include "cli/command.h"

namespace fairsched
{

bool
Arguments::Has(std::string_view name) const
{
    return !All(name).empty();
}

const Setting&
Arguments::operator[](std::string_view name) const
{
    for (const Setting& option : options)
    {
        if (option.Name().substr(2) == name)
        {
            return option;
        }
    }
    throw InputError("--", name, " is needed; --help describes it");
}

std::vector<std::string>
Arguments::All(std::string_view name) const
{
    std::vector<std::string> texts;
    for (const Setting& option : options)
    {
        if (option.Name().substr(2) == name)
        {
            texts.push_back(option.Text());
        }
    }
    return texts;
}

} // namespace fairsched
