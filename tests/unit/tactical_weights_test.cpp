// The text of the tactical policy's weights.
#include "core/tactical_weights.hpp"

#include <gtest/gtest.h>

#include <cstring>

namespace hoshi::detail {
namespace {

/// Returns the error for the released weights, with their first `old` replaced.
std::string weights_error(std::string_view old, std::string_view replacement) {
  std::string text = to_text(tactical_weights());
  const auto parsed = parse_tactical_weights(text.replace(text.find(old), old.size(), replacement));
  return parsed ? "" : parsed.error().message;
}

TEST(TacticalWeights, AreReadAsTheyWereWritten) {
  const auto parsed = *parse_tactical_weights("\r\n# A comment.\r\n" + to_text(tactical_weights()));
  EXPECT_EQ(std::memcmp(parsed.get(), &tactical_weights(), sizeof(TacticalWeights)), 0);
}

TEST(TacticalWeights, AnErrorNamesTheLine) {
  const auto expect = [](const std::string& message, std::string_view start) {
    EXPECT_TRUE(message.starts_with(start)) << message;
  };
  expect(weights_error("hoshi-", ""), "line 1: a file of weights begins with");
  expect(weights_error("policy 2", "policy 3"), "line 1: version");
  expect(weights_error("side 2 0:", "side 2 1:"), "line 4: expected the row \"side 2 0:\"");
  expect(weights_error("side 2 0:", "side 2 0: 1"),
         "line 4: a row needs 16 numbers, and this has 17");
  const std::string ones = " 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\n#";
  expect(weights_error("side 1 0:", "side 1 0: 1.5" + ones), "line 3: invalid number");
  expect(weights_error("score anywhere:", "score anywhere: -65" + ones), "line 48: invalid number");
  expect(weights_error("accept edge:", "accept edge: 256" + ones), "line 54: invalid number");
  expect(weights_error("accept edge:", "#"),
         "line 55: expected the row \"accept edge:\", but found the end");
  expect(weights_error("accept edge:", "accept edge: 1" + ones + "\nmore"),
         "line 56: nothing but comments");
}

}  // namespace
}  // namespace hoshi::detail
