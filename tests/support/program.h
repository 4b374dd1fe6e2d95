// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "support/files.h"

#include <sys/wait.h>

// For suites that CMake adds with fairsched_program_test.

namespace fairsched
{

struct Outcome
{
    int status = 0; ///< 128 and the signal, if one ended it.
    std::string out;
    std::string err;
};

inline std::string
ShellWord(const std::string& text)
{
    std::string word = "'";
    for (const char letter : text)
    {
        word += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return word + "'";
}

/// Runs a shell script in `folder`, with the fairsched under test first on the PATH.
inline Outcome
RunShell(const std::string& script, const std::string& folder = ".")
{
    const TempFolder streams;
    const std::string bin = std::filesystem::path(FAIRSCHED_PROGRAM).parent_path();
    const std::string command = "cd " + ShellWord(folder) + " && PATH=" + ShellWord(bin) +
                                ":\"$PATH\" bash -ec " + ShellWord(script) + " </dev/null >" +
                                ShellWord(streams / "out") + " 2>" + ShellWord(streams / "err");
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            ReadFile(streams / "out"),
            ReadFile(streams / "err")};
}

/// Runs fairsched with these arguments, each as it is.
inline Outcome
RunProgram(const std::vector<std::string>& arguments, const std::string& folder = ".")
{
    std::string script = "fairsched";
    for (const std::string& argument : arguments)
    {
        script += " " + ShellWord(argument);
    }
    return RunShell(script, folder);
}

inline void
PrintTo(const Outcome& outcome, std::ostream* stream)
{
    *stream << "status " << outcome.status << "\n" << outcome.out << outcome.err;
}

MATCHER(Succeeded, "")
{
    return arg.status == 0;
}

/// Bad input: status 2, and a message that the matcher accepts.
MATCHER_P(RefusedWith, message, "")
{
    return arg.status == 2 && testing::Value(arg.err, message);
}

} // namespace fairsched
