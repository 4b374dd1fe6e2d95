// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "study/process.h"

#include <sys/mman.h>

#include <memory>

namespace fairsched
{

/// An array in memory that the workers and their parent all see.
template <typename T>
class Shared
{
  public:
    explicit Shared(std::size_t count)
        : m_bytes(count * sizeof(T)),
          m_memory(
              mmap(nullptr, m_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))
    {
        RequireCall(m_memory != MAP_FAILED, "cannot share memory with workers");
        std::uninitialized_value_construct_n(static_cast<T*>(m_memory), count);
    }

    Shared(const Shared&) = delete;

    ~Shared()
    {
        munmap(m_memory, m_bytes);
    }

    T& operator[](std::size_t index)
    {
        return static_cast<T*>(m_memory)[index];
    }

  private:
    std::size_t m_bytes;
    void* m_memory;
};

} // namespace fairsched
