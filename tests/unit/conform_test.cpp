#include "hoshi/conform.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace hoshi::conform_test {
namespace {

/// An engine without any rule: it accepts each command that GTP requires.
EngineAnswer accept_all(std::string_view command, std::chrono::duration<double> /*timeout*/) {
  if (command == "name") return {.text = "Lenient"};
  return {};
}

/// This engine refuses only a stone on a point that has ever held one.
InProcessEngine never_captures() {
  return [played = std::vector<std::string>()](std::string_view command, auto timeout) mutable {
    if (command == "clear_board") played.clear();
    if (!command.starts_with("play ") || command.ends_with("pass"))
      return accept_all(command, timeout);
    const std::string point(command.substr(command.rfind(' ')));
    if (std::ranges::count(played, point) > 0) return EngineAnswer{EngineAnswer::Kind::failure};
    played.push_back(point);
    return EngineAnswer();
  };
}

TEST(Conform, FindsTheFaultsOfAnEngineInTheProcess) {
  const ConformReport report =
      *conform(never_captures(), {.checks = {ConformCheck::ko}, .time = std::nullopt, .games = 5});
  EXPECT_EQ(report.engine, "Lenient");
  EXPECT_FALSE(report.interrupted);
  EXPECT_EQ(std::ranges::count(report.faults, "refuses-legal-move", &ConformFault::kind), 1);
  for (const ConformFault& fault : report.faults) {
    EXPECT_TRUE(fault.gtp.starts_with("boardsize") && fault.sgf.starts_with("(;")) << fault.text;
  }
  EXPECT_TRUE(is_junit_report(to_junit(report)));
}

TEST(Conform, AStoppedRunIsNoError) {
  const auto half_way = [](std::uint64_t done, std::uint64_t total) { return 2 * done < total; };
  const ConformReport report = *conform(
      never_captures(),
      {.checks = {ConformCheck::ko}, .time = std::nullopt, .games = 10, .on_progress = half_way});
  EXPECT_TRUE(report.interrupted);
  EXPECT_EQ(report.games, 5U);
}

TEST(Conform, FailsWhereNothingCanBeTested) {
  EXPECT_FALSE(conform(std::vector<std::string>()));
  EXPECT_FALSE(conform(InProcessEngine()));
  EXPECT_FALSE(conform(never_captures(), {.games = 0}));
  EXPECT_EQ(conform(accept_all, {.checks = {ConformCheck::undo}}).error().kind, ErrorKind::engine);
}

}  // namespace
}  // namespace hoshi::conform_test
