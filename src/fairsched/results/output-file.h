// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace fairsched
{

/// A buffered file whose every failure, such as a full disk, is a std::system_error that names it.
/// Only Flush and Close are sure to write: the destructor could not report a failure.
class OutputFile
{
  public:
    explicit OutputFile(std::filesystem::path path);

    void Write(std::string_view text)
    {
        if (text.size() > m_buffer.size())
        {
            m_buffer.resize(text.size());
        }
        char* const place = Reserve(text.size());
        Advance(place + text.copy(place, text.size()));
    }

    /// Room for a few characters. Pass the end of those used to Advance.
    char* Reserve(std::size_t size)
    {
        if (m_used + size > m_buffer.size())
        {
            Flush();
        }
        return m_buffer.data() + m_used;
    }

    void Advance(const char* end)
    {
        m_used = end - m_buffer.data();
    }

    /// The bytes that have been flushed.
    std::uintmax_t Size() const
    {
        return m_size;
    }

    void Flush();
    void Close();

    /// Gives the file another name, in one step, and goes on writing to it.
    void Rename(const std::filesystem::path& path);

  private:
    [[noreturn]] void Fail() const;

    std::filesystem::path m_path;
    std::vector<char> m_buffer;
    std::size_t m_used = 0;
    std::uintmax_t m_size = 0;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file;
};

/// Where a file or folder is put together, so that it can then take its name in one step.
std::filesystem::path DraftOf(std::filesystem::path path);

/// Whenever the program dies, the file has all of its old text or all of the new.
void ReplaceFile(const std::filesystem::path& path, std::string_view text);

/// Returns once a file's text, or a folder's list of names, would survive a power cut.
void SyncToDisk(const std::filesystem::path& path);

/// Makes the folder and its parents, or throws InputError.
void MakeFolder(const std::filesystem::path& folder);

} // namespace fairsched
