#include "search/batcher.hpp"

#include <gtest/gtest.h>

#include <latch>
#include <thread>

namespace hoshi::detail::batcher_test {
namespace {

using search::Batcher;

/// A position on a board of one row, whose komi is its key.
search::Leaf leaf(int key, int columns = 1) {
  return {.size = *BoardSize::of(columns, 1),
          .bits = std::vector<std::uint8_t>(columns),
          .komi = static_cast<float>(key),
          .key = static_cast<std::uint64_t>(key)};
}

/// Answers each row with its komi as the score.
Predictions echo(const Leaves& leaves) {
  return {std::vector<float>(leaves.legal.size()), std::vector<float>(leaves.count), leaves.komi};
}

TEST(Batcher, FillsCallsOfOneSizeAndAsksForNoKnownRowAgain) {
  std::vector<std::vector<float>> calls;
  Batcher batcher([&](const Leaves& leaves) { return calls.push_back(leaves.komi), echo(leaves); },
                  Layout::openspiel, 1, {.rows = 2, .pads = true});
  batcher.keep_at_least(3);
  std::vector<std::pair<int, Batcher::Ticket>> asked;
  // Each even number has the wider board. The last 1 has left the cache.
  for (const int key : {1, 2, 1, 3, 2, 5, 1})
    asked.emplace_back(key, batcher.ask(leaf(key, 2 - key % 2)));
  for (const auto& [key, ticket] : asked) {
    while (!ticket.reply->is_ready) batcher.wait();
    EXPECT_EQ(ticket.reply->predictions.scores[ticket.row], key);
  }
  EXPECT_EQ(calls, (std::vector<std::vector<float>>{{1, 3}, {5, 1}, {2, 2}}));
}

TEST(Batcher, DoesNotStarveASizeWhoseGamesAllWaitForOneLeaf) {
  Batcher batcher(echo, Layout::openspiel, 1, {.rows = 2});
  batcher.keep_at_least(10);
  batcher.ask(leaf(0, 2));
  const Batcher::Ticket shared = batcher.ask(leaf(0, 2));
  for (const int key : {1, 3, 5}) {
    batcher.ask(leaf(key));
    batcher.ask(leaf(key + 1));
    batcher.wait();
  }
  EXPECT_TRUE(shared.reply->is_ready);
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
    Batcher batcher(evaluator, Layout::openspiel, 1, {.rows = 1, .calls = &calls});
    batcher.ask(leaf(0));
    both_at_work.arrive_and_wait();
    batcher.wait();
  };
  calls.serve(work, progress);
  EXPECT_EQ(evaluated_on, std::this_thread::get_id());
}

}  // namespace
}  // namespace hoshi::detail::batcher_test
