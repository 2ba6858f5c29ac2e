#include "search/batcher.hpp"

#include <gtest/gtest.h>

#include <latch>
#include <thread>

namespace hoshi::detail::batcher_test {
namespace {

using search::Batcher;

/// One position on a board of one row, which its komi tells from others.
Leaves leaf(float komi, int columns = 1) {
  return {1,  *BoardSize::of(columns, 1), {}, {}, std::vector<std::uint8_t>(columns + 1, 1), {komi},
          {0}};
}

/// Answers each row with its komi as the score.
Predictions echo(const Leaves& leaves) {
  return {std::vector<float>(leaves.legal.size()), std::vector<float>(leaves.count), leaves.komi};
}

TEST(Batcher, FillsCallsOfOneSizeAndAsksForNoKnownRowAgain) {
  std::vector<std::vector<float>> calls;
  Batcher batcher([&](const Leaves& leaves) { return calls.push_back(leaves.komi), echo(leaves); },
                  {.rows = 2, .pads = true});
  batcher.keep_at_least(3);
  std::vector<std::pair<int, Batcher::Ticket>> asked;
  // Each even number has the wider board. The last 1 has left the cache.
  for (const int key : {1, 2, 1, 3, 2, 5, 1})
    asked.emplace_back(key, batcher.ask(leaf(static_cast<float>(key), 2 - key % 2), 0, key, 0));
  for (const auto& [key, ticket] : asked) {
    while (!ticket.call->is_answered) batcher.wait();
    EXPECT_EQ(ticket.call->predictions.scores[ticket.row], key);
  }
  EXPECT_EQ(calls, (std::vector<std::vector<float>>{{1, 3}, {5, 1}, {2, 2}}));
}

// Without the overlap this would never end.
TEST(Batcher, GoesOnWhileTheCallingThreadEvaluates) {
  std::latch both_at_work(2);
  std::thread::id evaluated_on;
  const Evaluator evaluator = [&](const Leaves& leaves) {
    both_at_work.arrive_and_wait();
    evaluated_on = std::this_thread::get_id();
    return echo(leaves);
  };
  os::CallQueue calls;
  Progress progress;
  const auto work = [&] {
    Batcher batcher(evaluator, {.rows = 1, .calls = &calls});
    batcher.ask(leaf(0), 0, 0, 0);
    both_at_work.arrive_and_wait();
    batcher.wait();
  };
  calls.serve(work, progress);
  EXPECT_EQ(evaluated_on, std::this_thread::get_id());
}

}  // namespace
}  // namespace hoshi::detail::batcher_test
