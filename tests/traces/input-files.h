// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/input-error.h"
#include "support/files.h"

#include <zlib.h>

namespace fairsched
{

/// Small files of our own in each trace format.
inline const std::string SAMPLES = FAIRSCHED_SOURCE_DIR "/tests/traces/data/";

/// A fixture that writes input files into a folder of the test's own.
class InputFiles : public testing::Test
{
  protected:
    std::string Write(const std::string& text, const std::string& name = "input.csv") const
    {
        return m_folder.Write(name, text);
    }

    std::string WriteGzip(const std::string& text) const
    {
        gzFile file = gzopen((m_folder / "input.gz").c_str(), "wb");
        gzwrite(file, text.data(), text.size());
        gzclose(file);
        return m_folder / "input.gz";
    }

    TempFolder m_folder;
};

/// The message of the InputError that `action` throws.
template <typename Action>
std::string
Refusal(const Action& action)
{
    try
    {
        action();
    }
    catch (const InputError& error)
    {
        return error.what();
    }
    return "nothing was refused";
}

} // namespace fairsched
