// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/traces/formats/wall-clock.h"

#include "fairsched/base/text.h"
#include "fairsched/traces/text-file.h"

#include <boost/date_time/gregorian/greg_calendar.hpp>

#include <algorithm>
#include <cmath>

namespace fairsched
{
namespace
{

constexpr double DAY_S = 86400;

/// A run of digits, and the character before it.
struct Field
{
    double value = 0;
    double scale = 1; ///< Ten to the number of digits.
    char after = 0;
};

struct Parts
{
    std::array<Field, 10> fields;
    std::size_t count = 0;
    std::optional<int> namedMonth;
    std::optional<bool> afternoon;
};

/// Returns whether the word has a place in a date.
bool
TakeWord(std::string_view word, Parts& parts)
{
    if (word == "T" || word == "Z")
    {
        return true;
    }
    constexpr std::string_view MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec ";
    const std::string start = Lowercase(word.substr(0, 3)) + ' ';
    if (const auto place = MONTHS.find(start); place % 4 == 0)
    {
        parts.namedMonth = place / 4 + 1;
        return true;
    }
    if (start == "am " || start == "pm ")
    {
        parts.afternoon = start == "pm ";
        return true;
    }
    return std::string_view("utc gmt mon tue wed thu fri sat sun ").find(start) % 4 == 0;
}

std::optional<Parts>
Tokenise(std::string_view text)
{
    const auto isDigit = [&](std::size_t i) {
        return i < text.size() && text[i] >= '0' && text[i] <= '9';
    };
    const auto isLetter = [&](std::size_t i) {
        return i < text.size() && (text[i] | 0x20) >= 'a' && (text[i] | 0x20) <= 'z';
    };
    Parts parts;
    for (std::size_t at = 0; at < text.size();)
    {
        const std::size_t start = at;
        if (isDigit(at))
        {
            Field field{0, 1, at > 0 ? text[at - 1] : ' '};
            for (; isDigit(at); ++at)
            {
                field.value = field.value * 10 + (text[at] - '0');
                field.scale *= 10;
            }
            if (parts.count == parts.fields.size() || field.scale > 1e12)
            {
                return std::nullopt;
            }
            parts.fields[parts.count++] = field;
            continue;
        }
        while (isLetter(at))
        {
            ++at;
        }
        if (at > start && !TakeWord(text.substr(start, at - start), parts))
        {
            return std::nullopt;
        }
        at = std::max(at, start + 1);
    }
    return parts;
}

/// Hours, minutes, and perhaps seconds, a fraction and a zone.
std::optional<double>
SecondOfDay(const Field* field, const Field* end, std::optional<bool> afternoon)
{
    if (end - field < 2 || field[0].value > (afternoon ? 12 : 23) || field[1].value > 59)
    {
        return std::nullopt;
    }
    const double hour =
        afternoon ? std::fmod(field[0].value, 12) + (*afternoon ? 12 : 0) : field[0].value;
    double second = hour * 3600 + field[1].value * 60;
    const char separator = field[1].after;
    field += 2;
    const auto take = [&](char mark, char otherMark) {
        return field != end && (field->after == mark || field->after == otherMark) ? field++
                                                                                   : nullptr;
    };
    if (const Field* whole = take(separator, separator))
    {
        const Field* fraction = take('.', ',');
        second += whole->value + (fraction ? fraction->value / fraction->scale : 0);
        if (whole->value > 60)
        {
            return std::nullopt;
        }
    }
    if (const Field* zone = take('+', '-'))
    {
        const Field* minutes = take(':', ':');
        const double hhmm =
            zone->scale > 100 ? zone->value : zone->value * 100 + (minutes ? minutes->value : 0);
        second +=
            (zone->after == '+' ? -60 : 60) * (std::floor(hhmm / 100) * 60 + std::fmod(hhmm, 100));
    }
    return field == end ? std::optional(second) : std::nullopt;
}

std::optional<WallClock::Stamp>
ParseStamp(std::string_view text)
{
    const auto parts = Tokenise(text);
    if (!parts)
    {
        return std::nullopt;
    }
    const auto& fields = parts->fields;
    // Without a date, 10:30 could be hours or minutes.
    const bool dated = fields[1].after != ':' || fields[2].after != ':';
    const std::size_t dateFields = !dated ? 0 : parts->namedMonth ? 2 : 3;
    const auto second =
        SecondOfDay(&fields[dateFields], fields.data() + parts->count, parts->afternoon);
    if (!second || std::max({fields[0].value, fields[1].value, fields[2].value}) > 9999)
    {
        return std::nullopt;
    }
    WallClock::Date date{static_cast<int>(fields[0].value),
                         static_cast<int>(fields[1].value),
                         static_cast<int>(fields[2].value)};
    if (parts->namedMonth)
    {
        const int year = date[0] > 31 ? date[0] : date[1];
        date = {year < 100 ? year + 2000 : year,
                *parts->namedMonth,
                date[0] > 31 ? date[1] : date[0]};
    }
    return WallClock::Stamp{dated ? std::optional(date) : std::nullopt, *second};
}

/// Nothing unless the date is valid with its year, month and day at these places.
std::optional<std::int64_t>
DayNumber(const WallClock::Date& date, const std::array<int, 3>& places)
{
    using Calendar = boost::gregorian::gregorian_calendar;
    const int year = date[places[0]] + (date[places[0]] < 100 ? 2000 : 0);
    const int month = date[places[1]];
    const int day = date[places[2]];
    if (year < 1400 || month < 1 || month > 12 || day < 1 ||
        day > Calendar::end_of_month_day(year, month))
    {
        return std::nullopt;
    }
    return Calendar::day_number(Calendar::ymd_type(year, month, day));
}

/// The order of day and month matters only where the date changes, and there the right one nearly
/// always makes it the next day.
std::int64_t
DaysBetween(const WallClock::Date& from, const WallClock::Date& to, std::string_view text)
{
    std::vector<std::int64_t> readings;
    for (const std::array<int, 3>& places : {std::array{0, 1, 2}, {2, 1, 0}, {2, 0, 1}})
    {
        const auto first = DayNumber(from, places);
        const auto second = DayNumber(to, places);
        if (first && second)
        {
            readings.push_back(*second - *first);
        }
    }
    if (std::count(readings.begin(), readings.end(), 1) > 0)
    {
        return 1;
    }
    if (readings.size() != 1)
    {
        throw InputError("cannot tell the day from the month in ",
                         Excerpt(text),
                         "; write dates as 2024-03-14");
    }
    return readings[0];
}

} // namespace

bool
WallClock::Reads(std::string_view text)
{
    return ParseStamp(text).has_value();
}

double
WallClock::SecondsAt(std::string_view text)
{
    const auto stamp = ParseStamp(text);
    if (!stamp || (m_previous && m_previous->date.has_value() != stamp->date.has_value()))
    {
        throw InputError("expected a time like that of the first row, but found ", Excerpt(text));
    }
    if (!m_previous)
    {
        m_firstSecondOfDay = stamp->secondOfDay;
    }
    else if (stamp->date != m_previous->date)
    {
        m_days += DaysBetween(*m_previous->date, *stamp->date, text);
    }
    else if (!stamp->date && m_previous->secondOfDay - stamp->secondOfDay > DAY_S - 3600)
    {
        ++m_days; // Midnight has passed.
    }
    m_previous = stamp;
    return static_cast<double>(m_days) * DAY_S + (stamp->secondOfDay - m_firstSecondOfDay);
}

} // namespace fairsched
