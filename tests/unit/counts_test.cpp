#include <gtest/gtest.h>

#include "core/text.hpp"
#include "hoshi/share.hpp"

namespace hoshi::detail {
namespace {

TEST(Count, IsReadInEveryCommonSpelling) {
  for (const char* text : {"2000000", "2_000_000", "20_00_000", "2,000,000", "2M", "2m", "2000k",
                           "2,000K", "0.002G", "2e6", "2.0E+6", " +2M "}) {
    EXPECT_EQ(parse_count(text), 2'000'000U) << text;
  }
  EXPECT_EQ(parse_count("0"), 0U);
  EXPECT_EQ(parse_count("18_446_744_073_709_551_615"), UINT64_MAX);
  EXPECT_EQ(parse_count("18446744.073709551615T"), UINT64_MAX);
}

TEST(Count, IsRefusedWhenUnclearOrTooLarge) {
  for (const char* text :
       {"", "M", "-1", "2.000", "1,5M", "0,500", "1,0000", "1.2345k", "1.k", "_1", "1__0", "1e",
        "1e-3", "1e3k", "2MB", "0x10", "1e20", "18446745T"}) {
    EXPECT_EQ(parse_count(text), std::nullopt) << text;
  }
}

TEST(Share, CountsFromZero) {
  EXPECT_EQ(parse_share("0/1")->index, 0U);
  EXPECT_EQ(parse_share("7/8")->index, 7U);
  EXPECT_EQ(parse_share("7/1k")->count, 1000U);
  EXPECT_EQ(parse_share("8/8").error().message,
            "invalid shard '8/8': shards count from 0, so use 0/8 to 7/8");
  for (const char* text : {"", "3", "/", "0/0", "-1/2", "0/1/2", "0/2M"}) {
    EXPECT_FALSE(parse_share(text)) << text;
  }
}

}  // namespace
}  // namespace hoshi::detail
