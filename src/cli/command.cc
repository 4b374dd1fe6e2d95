// SPDX-License-Identifier: GPL-2.0-only

#include "cli/command.h"

#include "study/campaign/script-cell.h"

#include <dlfcn.h>

#include <filesystem>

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

void
LoadPlugins(const Arguments& arguments)
{
    for (const std::string& file : arguments.All(PLUGIN_OPTION.name))
    {
        // Given a bare name, dlopen would search the system's folders instead of this one.
        if (dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW) == nullptr)
        {
            throw InputError("--plugin: ", dlerror());
        }
    }
}

Study
ReadStudy(const Arguments& arguments)
{
    LoadPlugins(arguments);
    StudyInput input{std::nullopt, arguments.keys};
    if (!arguments.operands.empty())
    {
        input.configFile = arguments.operands.front();
    }
    if (arguments.Has(SCRIPT_OPTION.name))
    {
        input.makeCell = [&](Settings& settings) {
            return MakeScriptCell(arguments[SCRIPT_OPTION.name].Text(),
                                  arguments.All(PLUGIN_OPTION.name),
                                  settings);
        };
    }
    return ReadStudy(input);
}

std::vector<std::string>
Programs(const Arguments& arguments)
{
    std::vector<std::string> files = arguments.All(PLUGIN_OPTION.name);
    if (arguments.Has(SCRIPT_OPTION.name))
    {
        files.push_back(arguments[SCRIPT_OPTION.name].Text());
    }
    return files;
}

} // namespace fairsched
