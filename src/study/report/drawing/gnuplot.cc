// SPDX-License-Identifier: GPL-2.0-only

#include "study/report/drawing/gnuplot.h"

#include "fairsched/results/output-file.h"
#include "study/report/drawing/gnuplot-script.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace fairsched::report
{
namespace
{

namespace fs = std::filesystem;

/// A copy under another name no longer matches its first line, so it stays.
void
RemoveOldFigures(const fs::path& folder)
{
    const std::vector<fs::path> paths(fs::directory_iterator(folder), {});
    for (fs::path path : paths)
    {
        std::string heading;
        if (path.extension() == ".gp" && std::getline(std::ifstream(path), heading) &&
            heading == ScriptHeading(path.stem()))
        {
            for (const char* extension : {".svg", ".pdf", ".dat", ".gp"})
            {
                fs::remove(path.replace_extension(extension));
            }
        }
    }
}

std::optional<std::string>
RunGnuplot(const fs::path& folder, std::vector<std::string> scripts)
{
    // The user's ~/.gnuplot must not change the figures.
    scripts.insert(scripts.begin(), {"gnuplot", "--default-settings"});
    std::vector<char*> arguments;
    for (std::string& argument : scripts)
    {
        arguments.push_back(argument.data());
    }
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
    {
        return std::string("gnuplot could not be started (") + std::strerror(error) +
               "). Install it (on Debian and Ubuntu, the package gnuplot-nox)";
    }
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0)
    {
        return "gnuplot failed. Check the free space, and that it is version 5 with the svg and "
               "pdfcairo terminals";
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string>
DrawFigures(const fs::path& folder, const std::vector<const Figure*>& figures)
{
    MakeFolder(folder);
    RemoveOldFigures(folder);
    std::vector<std::string> scripts;
    for (const Figure* figure : figures)
    {
        scripts.push_back(figure->name + ".gp");
        ReplaceFile(folder / scripts.back(), GnuplotScript(*figure, LayOut(*figure)));
        ReplaceFile(folder / (figure->name + ".dat"), GnuplotData(*figure));
    }
    return RunGnuplot(folder, scripts);
}

} // namespace fairsched::report
