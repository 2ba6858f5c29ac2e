// Stream 3: that it is uniform, and the rare paths of the queue kernel.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "board/kernel_bridge.hpp"
#include "core/random.hpp"
#include "faulty/early_retirement.hpp"
#include "playout/runner.hpp"
#include "reference/playout.hpp"
#include "support/backends.hpp"

namespace hoshi::queue_test {
namespace {

/// Lists the playable points before each move of some games, and notes where the chosen one stands.
class RankCheck {
 public:
  RankCheck(const kernels::Table& table, PlayoutOptions options) {
    options.stream = 3;
    options.threads = 1;
    options.verify = Verify::none;
    options.on_game = [&](std::uint64_t, const Record& record) { add(record); };
    EXPECT_EQ(detail::playout::playout_on(&table, options)->games, options.games);
  }

  int early_passes() const { return early_passes_; }
  /// The larger of two χ² on 9 degrees of freedom.
  double chi_squared() const { return std::max(chi_squared(by_place_), chi_squared(by_age_)); }

 private:
  using Bins = std::array<int, 10>;

  static double chi_squared(const Bins& bins) {
    double expected = 0;
    for (const int count : bins) expected += count / 10.0;
    double sum = 0;
    for (const int count : bins) sum += (count - expected) * (count - expected) / expected;
    return sum;
  }

  void add(const Record& record) {
    reference::Game game(reference::Grid(record.size, record.setup), record.to_move,
                         {.ko = record.rules->ko, .suicide = record.rules->suicide});
    std::vector<std::size_t> last_unplayable(record.size.points());
    for (const Move& move : record.moves) {
      std::vector<Point> playable;
      for (const Point point : PointSet::all(record.size)) {
        if (reference::try_play(game, point)) {
          game.undo();
          playable.push_back(point);
        } else {
          last_unplayable[record.size.index(point)] = game.positions().size();
        }
      }
      if (move.is_pass()) {
        early_passes_ += playable.empty() ? 0 : 1;
      } else {
        add_rank(playable, *move.point, by_place_);
        // A queue would most likely wrong the points that were lately refused or captured.
        std::ranges::sort(playable, {}, [&](Point point) {
          const int index = record.size.index(point);
          return std::pair(last_unplayable[index], -index);
        });
        add_rank(playable, *move.point, by_age_);
      }
      ASSERT_EQ(game.play(move), Verdict::legal);
    }
  }

  void add_rank(const std::vector<Point>& playable, Point chosen, Bins& bins) {
    const std::size_t rank = std::ranges::find(playable, chosen) - playable.begin();
    ASSERT_LT(rank, playable.size());
    ++bins[(10 * rank + random_.below(10)) / playable.size()];
  }

  detail::Random random_{1};
  Bins by_place_{};
  Bins by_age_{};
  int early_passes_ = 0;
};

const kernels::Table& scalar_table() { return **detail::board::kernels_of(Backend::scalar); }

TEST(Stream3, ChoosesEachPlayablePointEquallyOften) {
  const PlayoutOptions usual{.size = *BoardSize::square(7), .games = 600};
  const PlayoutOptions with_suicide{.size = *BoardSize::of(9, 4),
                                    .rules = Rules::of(RuleSet::tromp_taylor),
                                    .handicap = {0, 3},
                                    .placement = Placement::free,
                                    .games = 600};
  for (const PlayoutOptions& options : {usual, with_suicide}) {
    const RankCheck check(scalar_table(), options);
    EXPECT_EQ(check.early_passes(), 0);
    EXPECT_LT(check.chi_squared(), 27.9);  // One fair run in a thousand exceeds it.
  }
}

TEST(Stream3, AKernelThatRetiresAPointTooEarlyIsCaught) {
  kernels::Table table = scalar_table();
  table.play_queue = kernels::play_retiring_early;
  const PlayoutOptions options{
      .size = *BoardSize::square(7), .stream = 3, .games = 50, .verify = Verify::all};
  const PlayoutReport report = *detail::playout::playout_on(&table, options);
  ASSERT_GT(report.mismatches, 0U);
  EXPECT_TRUE(report.first_mismatch->description.starts_with("move "));
  EXPECT_GT(RankCheck(table, options).early_passes(), 0);
}

TEST(Stream3, HasTheStatisticsOfStream1) {
  PlayoutOptions options{.size = *BoardSize::square(7), .stream = 1, .games = 100'000};
  const PlayoutReport first = *playout(options);
  options.stream = 3;
  const PlayoutReport third = *playout(options);
  EXPECT_NE(third.signature, first.signature);
  // Each bound is about four standard errors of the difference.
  EXPECT_NEAR(third.mean_moves, first.mean_moves, 0.3);
  EXPECT_NEAR(third.black_win_rate, first.black_win_rate, 0.009);
  EXPECT_NEAR(third.mean_score, first.mean_score, 0.6);
}

/// Passes jobs on to a back end's queue kernel, and counts those that it declines.
class DeclinedJobs final : public kernels::JobSource {
 public:
  static inline const kernels::Table* table = nullptr;
  static inline int count = 0;

  static void play(const kernels::Settings& settings, JobSource& source) {
    DeclinedJobs counter(source);
    table->play_queue(settings, counter);
  }

 private:
  explicit DeclinedJobs(JobSource& source) : source_(source) {}

  bool next(kernels::Job& job) override { return source_.next(job); }
  void finish(const kernels::FinishedJob& outcome) override {
    count += outcome.declined ? 1 : 0;
    source_.finish(outcome);
  }

  JobSource& source_;
};

class QueueKernel : public OnKernels {
 protected:
  /// Verifies every game, and returns how many the kernel left to the reference.
  static int declined(PlayoutOptions options) {
    DeclinedJobs::table = *detail::board::kernels_of(GetParam());
    DeclinedJobs::count = 0;
    kernels::Table table = *DeclinedJobs::table;
    table.play_queue = DeclinedJobs::play;
    options.stream = 3;
    options.threads = 1;
    options.verify = Verify::all;
    const PlayoutReport report = *detail::playout::playout_on(&table, options);
    EXPECT_EQ(report.verified, options.games);
    EXPECT_EQ(report.mismatches, 0U) << report.first_mismatch->sgf;
    return DeclinedJobs::count;
  }

  /// Twenty games on 25×25, from the black stones for which `test(column, row)` holds.
  template <class Test>
  static PlayoutOptions from_black_stones(Test test) {
    Record start{.size = *BoardSize::square(25), .to_move = Color::white};
    for (const Point point : PointSet::all(start.size))
      if (test(point.column(), point.row())) start.setup.black.insert(point);
    return {.from = start, .games = 20};
  }

  /// Single black stones on every other point, from the top.
  static PlayoutOptions from_chains(int count) {
    return from_black_stones([&](int column, int row) {
      return (column + row) % 2 == 0 && 25 * row + column < 2 * count;
    });
  }

  /// One black chain: the top row, and teeth that hang from it. Each point of a tooth adds two
  /// pseudo-liberties.
  static PlayoutOptions from_comb(int tooth_length) {
    return from_black_stones(
        [&](int column, int row) { return row == 0 || (column % 4 == 2 && row <= tooth_length); });
  }
};

TEST_P(QueueKernel, RenumbersTheChainsWhenLabelsRunOut) {
  // An opening on 25×25 uses up nearly all of the 120 labels of each colour.
  EXPECT_EQ(declined({.size = *BoardSize::square(25), .games = 20}), 0);
}

TEST_P(QueueKernel, LeavesTooManyChainsToTheReference) {
  EXPECT_EQ(declined(from_chains(120)), 20);
  // These begin on the kernel, and some then outgrow it.
  const int outgrown = declined(from_chains(66));
  EXPECT_GT(outgrown, 0);
  EXPECT_LT(outgrown, 20);
}

TEST_P(QueueKernel, LeavesTooManyLibertiesToTheReference) {
  EXPECT_EQ(declined(from_comb(20)), 20);        // 265 pseudo-liberties.
  const int outgrown = declined(from_comb(18));  // 241, but the chain grows.
  EXPECT_GT(outgrown, 0);
  EXPECT_LT(outgrown, 20);
}

TEST_P(QueueKernel, LeavesASuperkoThatReachesIntoTheOpeningToTheReference) {
  PlayoutOptions options{.size = *BoardSize::square(3), .games = 2000};
  EXPECT_GT(declined(options), 0);
  options.rules.ko = KoRule::simple;
  EXPECT_EQ(declined(options), 0);
}

TEST_P(QueueKernel, PlaysTheOpeningAfterAnyHandicap) {
  // From 56 stones on there is no opening.
  EXPECT_EQ(declined({.handicap = {0, 60}, .placement = Placement::free, .games = 61}), 0);
}

INSTANTIATE_TEST_SUITE_P(, QueueKernel, OnKernels::values(), OnKernels::label);

}  // namespace
}  // namespace hoshi::queue_test
