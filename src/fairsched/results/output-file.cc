// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/results/output-file.h"

#include "fairsched/base/input-error.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace fairsched
{

OutputFile::OutputFile(std::filesystem::path path)
    : m_path(std::move(path)),
      m_buffer(1 << 16),
      m_file(std::fopen(m_path.c_str(), "wb"), std::fclose)
{
    if (!m_file)
    {
        Fail();
    }
    std::setbuf(m_file.get(), nullptr);
}

void
OutputFile::Flush()
{
    if (std::fwrite(m_buffer.data(), 1, m_used, m_file.get()) != m_used)
    {
        Fail();
    }
    m_size += m_used;
    m_used = 0;
}

void
OutputFile::Close()
{
    Flush();
    // A network file system may report a full disk only now.
    if (std::fclose(m_file.release()) != 0)
    {
        Fail();
    }
}

void
OutputFile::Rename(const std::filesystem::path& path)
{
    Flush();
    std::filesystem::rename(m_path, path);
    m_path = path;
}

void
OutputFile::Fail() const
{
    const std::error_code error(errno, std::generic_category());
    throw std::system_error(error, "cannot write " + m_path.string());
}

std::filesystem::path
DraftOf(std::filesystem::path path)
{
    return path += ".fairsched-draft";
}

void
ReplaceFile(const std::filesystem::path& path, std::string_view text)
{
    OutputFile file(DraftOf(path));
    file.Write(text);
    file.Close();
    std::filesystem::rename(DraftOf(path), path);
}

void
SyncToDisk(const std::filesystem::path& path)
{
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    // EINVAL is from a file system that has no such thing.
    if (error != 0 && error != EINVAL)
    {
        throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
    }
}

void
MakeFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error && access(folder.c_str(), W_OK | X_OK) != 0)
    {
        error.assign(errno, std::generic_category());
    }
    if (error)
    {
        throw InputError("cannot write to the folder '", folder.string(), "': ", error.message());
    }
}

} // namespace fairsched
