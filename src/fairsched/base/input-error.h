// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <sstream>
#include <stdexcept>

namespace fairsched
{

/// Something that the user gave is wrong. The message says what, and what is accepted.
class InputError : public std::runtime_error
{
  public:
    /// Joins the parts as a stream would print them.
    template <typename... Parts>
    explicit InputError(const Parts&... parts)
        : std::runtime_error(Join(parts...))
    {
    }

  private:
    template <typename... Parts>
    static std::string Join(const Parts&... parts)
    {
        std::ostringstream message;
        message.precision(10);
        (message << ... << parts);
        return message.str();
    }
};

} // namespace fairsched
