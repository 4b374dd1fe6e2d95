// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fairsched
{

/// Reads the numbers of one file, which may write 1234.5 as 1234,5 or 1,234.5 or 1.234,5 or
/// 1 234,5 but must keep to one decimal mark.
class NumberReader
{
  public:
    /// Takes note of the decimal mark, if this text is the first to show which it is.
    void Learn(std::string_view text);

    /// Nothing unless the text is a finite number that can be read in only one way.
    std::optional<double> Read(std::string_view text);

    /// Why Read returned nothing.
    std::string Explain(std::string_view text) const;

  private:
    std::optional<char> m_decimalMark;
    bool m_assumedPoint = false; ///< Something like 1.234 was read before the mark was known.
    std::string m_plain;
};

} // namespace fairsched
