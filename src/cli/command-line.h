// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "cli/command.h"

namespace fairsched
{

/// Reads the words after the command's name. Throws InputError.
Arguments ParseArguments(const Command& command, const std::vector<std::string>& words);

} // namespace fairsched
