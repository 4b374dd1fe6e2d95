// SPDX-License-Identifier: GPL-2.0-only

#include "cli/command.h"

namespace fairsched
{

Command RunCommand();
Command SubmitCommand();
Command MergeCommand();
Command SolveCommand();
Command ListCommand();
Command ReportCommand();
Command MetricsCommand();
Command DivideCommand();
Command ManualCommand();

const std::vector<Command>&
Commands()
{
    static const std::vector<Command> commands{
        RunCommand(),
        SubmitCommand(),
        MergeCommand(),
        SolveCommand(),
        ListCommand(),
        ReportCommand(),
        MetricsCommand(),
        DivideCommand(),
        ManualCommand(),
    };
    return commands;
}

} // namespace fairsched
