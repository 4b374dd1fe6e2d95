// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <filesystem>

namespace fairsched
{

/// Of a file's contents, or of the names and contents of the files in a folder.
unsigned long Checksum(const std::filesystem::path& path);

} // namespace fairsched
