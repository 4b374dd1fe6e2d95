// SPDX-License-Identifier: GPL-2.0-only

#include "fairsched/base/text.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace fairsched
{

TEST(Text, OnlyWholeFiniteNumbersParse)
{
    EXPECT_EQ(ParseNumber(" +1e3 "), 1000);
    for (const char* text : {"", "nan", "inf", "1e999", "1x", "1,5", "+-1"})
    {
        EXPECT_EQ(ParseNumber(text), std::nullopt) << text;
    }
}

TEST(Text, PercentagesAreFractions)
{
    EXPECT_EQ(ParseFraction("10 %"), 0.1);
    EXPECT_EQ(ParseFraction("%"), std::nullopt);
}

RC_GTEST_PROP(Text, FormattedNumbersReadBackExactly, (double value))
{
    RC_ASSERT(ParseNumber(FormatNumber(value)).value() == value);
}

TEST(Text, AMisspeltNameSuggestsTheNearestAndAStrangeOneDoesNot)
{
    EXPECT_EQ(NearestName("ftas-pluss", {"ftas", "ftas-plus"}), "ftas-plus");
    EXPECT_EQ(NearestName("banana", {"ftas", "ftas-plus"}), std::nullopt);
}

} // namespace fairsched
