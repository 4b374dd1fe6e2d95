// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "fairsched/base/input-error.h"

#include <gmock/gmock.h>
#include <zlib.h>

#include <filesystem>
#include <fstream>

namespace fairsched
{

/// A fixture that writes input files into a folder of the test's own.
class InputFiles : public testing::Test
{
  protected:
    InputFiles()
        : m_folder(testing::TempDir() + "fairsched-XXXXXX")
    {
        EXPECT_NE(mkdtemp(m_folder.data()), nullptr);
    }

    ~InputFiles() override
    {
        std::filesystem::remove_all(m_folder);
    }

    std::string Write(const std::string& text, const std::string& name = "input.csv")
    {
        std::ofstream(m_folder + "/" + name, std::ios::binary) << text;
        return m_folder + "/" + name;
    }

    std::string WriteGzip(const std::string& text, const std::string& name = "input.gz")
    {
        gzFile file = gzopen((m_folder + "/" + name).c_str(), "wb");
        gzwrite(file, text.data(), text.size());
        gzclose(file);
        return m_folder + "/" + name;
    }

    std::string m_folder;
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
