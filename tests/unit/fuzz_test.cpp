// The fuzzers' properties, on what they once found and on seeded strings of their words.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/random.hpp"
#include "fuzz/gtp_properties.hpp"
#include "fuzz/value_properties.hpp"

namespace hoshi::fuzz_test {
namespace {

/// `words` are parted by "|". In them "~" stands for a space, and ";" for the end of a line.
void expect_no_fault(std::string (*broken_property)(std::string_view), std::string_view words,
                     int most_words, int inputs) {
  const std::vector<std::string_view> pieces = detail::split(words, '|');
  detail::Random random(1);
  for (int input = 0; input < inputs; ++input) {
    std::string bytes;
    for (auto count = random.below(most_words + 1); count > 0; --count) {
      bytes += pieces[random.below(pieces.size())];
    }
    std::ranges::replace(bytes, '~', ' ');
    std::ranges::replace(bytes, ';', '\n');
    ASSERT_EQ(broken_property(bytes), "") << testing::PrintToString(bytes);
  }
}

TEST(AnyBytes, GiveAValueOrAnError) {
  expect_no_fault(broken_value_property,
                  "1|9|25|000|k|dan|段|十|Q|a|x|-|+|.5|e|,|_|/|~|;|\xff|\xe6|nan|aga|pass", 4,
                  1000);
}

TEST(AnyBytes, AreCutIntoGtpResponses) {
  expect_no_fault(broken_gtp_client_property, "=|?|1|~|;|;;|\r|text|\t", 20, 1000);
}

TEST(AnyBytes, GetOneGtpResponseForEachCommand) {
  expect_no_fault(broken_gtp_engine_property,
                  ";play~b~|;play~w~|;7~genmove~b|;genmove~w|;undo|;boardsize~|;fixed_handicap~|"
                  "A1|B1|B2|A2|pass|2|#|~",
                  40, 200);
}

}  // namespace
}  // namespace hoshi::fuzz_test
