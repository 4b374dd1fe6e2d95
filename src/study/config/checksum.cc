// SPDX-License-Identifier: GPL-2.0-only

#include "study/config/checksum.h"

#include "fairsched/base/random.h"

#include <zlib.h>

#include <fstream>
#include <vector>

namespace fairsched
{

namespace fs = std::filesystem;

unsigned long
Checksum(const fs::path& path)
{
    unsigned long sum = 0;
    if (fs::is_directory(path))
    {
        for (const auto& entry : fs::directory_iterator(path))
        {
            // The names decide which UE has which file, so they count too.
            const std::string name = entry.path().filename();
            const auto nameSum = crc32(0, reinterpret_cast<const Bytef*>(name.data()), name.size());
            sum += entry.is_regular_file() ? Random::Derive(Checksum(entry.path()), nameSum) : 0;
        }
    }
    else if (fs::is_regular_file(path))
    {
        std::ifstream file(path, std::ios::binary);
        std::vector<char> block(1 << 16);
        while (file.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0)
        {
            sum = crc32(sum, reinterpret_cast<const Bytef*>(block.data()), file.gcount());
        }
    }
    return sum;
}

} // namespace fairsched
