// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <filesystem>

namespace fairsched
{

/// Of a file's contents, or of those of the files in a folder in any order.
unsigned long Checksum(const std::filesystem::path& path);

} // namespace fairsched
