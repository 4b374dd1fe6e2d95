// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace fairsched
{

/// Turns the dates and times of successive rows into seconds, however they are spelt:
/// 2024-03-14T10:00:00.5Z, 2024.03.14_10.00.00, 14 Mar 2024 10:00, 3/14/24 10:00:00 AM, 10:00:00.
class WallClock
{
  public:
    /// Whether the text is a time of day, with or without a date.
    static bool Reads(std::string_view text);

    /// The seconds since the first call. Throws InputError, without a file or a line.
    double SecondsAt(std::string_view text);

    /// The three numbers of a date as written, except that a named month makes it year, month, day.
    using Date = std::array<int, 3>;

    struct Stamp
    {
        std::optional<Date> date;
        double secondOfDay = 0; ///< In UTC, if the text has a zone.
    };

  private:
    std::optional<Stamp> m_previous;
    double m_firstSecondOfDay = 0;
    std::int64_t m_days = 0;
};

} // namespace fairsched
