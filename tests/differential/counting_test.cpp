// The counting kernels of every back end, against the reference.
#include <gtest/gtest.h>

#include <random>

#include "board/kernel_bridge.hpp"
#include "playout/runner.hpp"
#include "reference/grid.hpp"
#include "reference/territory.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

using detail::board::from_kernel;
using detail::board::to_kernel;

std::vector<Backend> kernel_backends() {
  std::vector<Backend> found = backends();
  std::erase_if(found, [](Backend b) { return b == Backend::reference || !is_available(b); });
  return found;
}

/// More positions than any register holds, from nearly empty to nearly full. Many are mostly of one
/// colour, which gives eyes of every shape, with dead stones in them.
struct Batch {
  BoardSize size;
  std::vector<kernels::Planes> living;
  std::vector<kernels::Planes> dead;

  explicit Batch(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    const int columns = seed % 16 == 0 ? max_side : 1 + below(9);
    const int rows = seed % 32 < 2 ? max_side : 1 + below(9);
    size = *BoardSize::of(columns, rows);
    for (int board = 0; board < 19; ++board) {
      const Color majority = board % 2 == 0 ? Color::black : Color::white;
      const int open = 3 + below(60);
      const int minority_percent = board % 3 * below(30);
      const int dead_percent = std::max(0, below(60) - 20);
      Stones alive;
      Stones lost;
      for (const Point point : PointSet::all(size)) {
        if (below(100) >= open) {
          alive[below(100) < minority_percent ? opponent(majority) : majority].insert(point);
        } else if (below(100) < dead_percent) {
          lost[below(10) == 0 ? majority : opponent(majority)].insert(point);
        }
      }
      living.push_back(to_kernel(alive));
      dead.push_back(to_kernel(lost));
    }
  }
};

TEST(CountingKernels, TerritoryMatchesTheReference) {
  int with_territory = 0;
  int with_false_eyes = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const Batch batch(seed);
    std::vector<ByColor<reference::Territory>> expected;
    for (std::size_t i = 0; i < batch.living.size(); ++i) {
      expected.push_back(reference::territory(batch.size, from_kernel(batch.living[i]),
                                              from_kernel(batch.dead[i])));
      with_territory += expected.back().black.points.empty() ? 0 : 1;
      with_false_eyes += expected.back().black.false_eyes.empty() ? 0 : 1;
    }
    for (const Backend backend : kernel_backends()) {
      std::vector<kernels::Territory> counted(expected.size());
      (*detail::board::kernels_of(backend))
          ->count_territory(to_kernel(batch.size), batch.living.data(), batch.dead.data(),
                            counted.size(), counted.data());
      for (std::size_t i = 0; i < counted.size(); ++i) {
        SCOPED_TRACE(testing::Message() << name(backend) << ", seed " << seed << ", board " << i);
        for (const Color color : {Color::black, Color::white}) {
          const kernels::Side side = to_kernel(color);
          ASSERT_EQ(from_kernel(counted[i].points.of[side]), expected[i][color].points);
          ASSERT_EQ(from_kernel(counted[i].false_eyes.of[side]), expected[i][color].false_eyes);
          ASSERT_EQ(counted[i].size[side], expected[i][color].points.size());
          ASSERT_EQ(counted[i].eye_points[side], expected[i][color].eye_points);
        }
      }
    }
  }
  EXPECT_GT(with_territory, 300);
  EXPECT_GT(with_false_eyes, 20);
}

int chains_by_search(BoardSize size, const Stones& stones, Color color) {
  const reference::Grid grid(size, stones);
  int count = 0;
  for (PointSet rest = stones[color]; !rest.empty(); ++count) {
    for (const Point point : grid.region(*rest.begin())) rest.erase(point);
  }
  return count;
}

TEST(CountingKernels, GroupsMatchASearch) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const Batch batch(seed);
    for (const Backend backend : kernel_backends()) {
      std::vector<kernels::Groups> groups(batch.living.size());
      (*detail::board::kernels_of(backend))
          ->count_groups(to_kernel(batch.size), batch.living.data(), groups.size(), groups.data());
      for (std::size_t i = 0; i < groups.size(); ++i) {
        for (const Color color : {Color::black, Color::white}) {
          ASSERT_EQ(groups[i].of[to_kernel(color)],
                    chains_by_search(batch.size, from_kernel(batch.living[i]), color))
              << name(backend) << ", seed " << seed << ", board " << i;
        }
      }
    }
  }
}

PlayoutOptions verified_games(RuleSet set, std::string_view size, KoRule ko) {
  PlayoutOptions options;
  options.size = *parse_size(size);
  options.rules = Rules::of(set);
  options.rules.ko = ko;
  options.games = options.size.points() > 50 ? 20 : 150;
  options.verify = Verify::all;
  options.threads = 1;
  return options;
}

// Tiny boards are where games are capped, and where a superko leaves a board unsettled.
TEST(CountingPlayouts, EveryCountMatchesTheReference) {
  for (const RuleSet set : {RuleSet::japanese, RuleSet::dunhuang}) {
    for (const KoRule ko : {KoRule::simple, KoRule::positional}) {
      for (const std::string_view size : {"1", "7x1", "2", "3x2", "3", "5x4", "9"}) {
        const PlayoutOptions options = verified_games(set, size, ko);
        const PlayoutReport report = *playout(options);
        EXPECT_EQ(report.verified, options.games);
        EXPECT_EQ(report.mismatches, 0U) << report.first_mismatch->sgf;
      }
    }
  }
}

TEST(CountingPlayouts, VerificationCatchesAWrongCount) {
  kernels::Table faulty = detail::board::best_kernels();
  faulty.count_groups = [](kernels::Shape, const kernels::Planes*, std::size_t count,
                           kernels::Groups* groups) {
    std::fill_n(groups, count, kernels::Groups{{1, 1}});
  };
  const PlayoutReport report =
      *detail::playout::playout_on(&faulty, verified_games(RuleSet::dunhuang, "5", KoRule::simple));
  ASSERT_GT(report.mismatches, 0U);
  EXPECT_TRUE(report.first_mismatch->description.starts_with("the count by the rule set"));

  PlayoutOptions recounted = verified_games(RuleSet::dunhuang, "5", KoRule::simple);
  recounted.verify = Verify::scores;
  EXPECT_EQ(detail::playout::playout_on(&faulty, recounted)->mismatches, report.mismatches);
}

}  // namespace
}  // namespace hoshi
