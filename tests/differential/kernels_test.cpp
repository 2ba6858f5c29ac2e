// The playout and area kernels of every back end, against the reference.
#include <gtest/gtest.h>

#include "hoshi/area.hpp"
#include "kernels/kernel_check.hpp"
#include "support/backends.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

class Kernels : public OnKernels {
 protected:
  static void check_playouts(int columns, int rows, int games, int variant) {
    const auto ko = static_cast<KoRule>(variant % 4);
    const auto suicide = variant / 4 % 2 == 0 ? SuicideRule::forbidden : SuicideRule::multi_stone;
    for (const KernelCheck::Kernel kernel : KernelCheck::all_kernels) {
      SCOPED_TRACE(testing::Message() << columns << 'x' << rows << ' ' << name(ko) << ' '
                                      << name(suicide) << ", kernel " << static_cast<int>(kernel));
      const auto mismatches = [&](const auto& table) {
        return KernelCheck(*BoardSize::of(columns, rows), ko, suicide, games)
            .run(**table, kernel)
            .mismatches;
      };
      EXPECT_EQ(mismatches(detail::board::kernels_of(GetParam())), 0);
      EXPECT_EQ(mismatches(detail::board::kernels_of<kernels::RolloutTable>(GetParam())), 0);
    }
  }
};

TEST_P(Kernels, PlayTinyBoardsAsTheReferenceDoesUnderEveryRule) {
  for (int variant = 0; variant < 8; ++variant) {
    check_playouts(1, 1, 6, variant);
    check_playouts(1, 5, 100, variant);
    check_playouts(4, 1, 100, variant);
    check_playouts(2, 2, 200, variant);
    check_playouts(3, 3, 600, variant);  // More games than any back end has lanes.
    check_playouts(5, 4, 60, variant);
  }
}

TEST_P(Kernels, PlayTheTunedSizesAsTheReferenceDoes) {
  for (const int variant : {0, 5}) {
    check_playouts(9, 9, 60, variant);
    check_playouts(13, 13, 8, variant);
    check_playouts(19, 19, 2, variant);
    check_playouts(25, 25, 1, variant);
  }
}

TEST_P(Kernels, PlayEveryWidthAndHeightAsTheReferenceDoes) {
  for (int side = 1; side <= max_side; ++side) {
    check_playouts(side, 1 + side % 4, 4, side);
    check_playouts(1 + side % 4, side, 4, side);
  }
  check_playouts(max_side, max_side - 1, 1, 1);
}

TEST_P(Kernels, CountTheAreaOfAnyPositionAsTheReferenceDoes) {
  detail::Random random(3);
  for (int round = 0; round < max_side; ++round) {
    const BoardSize size = *BoardSize::of(1 + round, 1 + static_cast<int>(random.below(max_side)));
    std::vector<Stones> positions(1 + 7 * round % 18);
    for (Stones& stones : positions) {
      const std::uint64_t black_share = random.below(60);
      const std::uint64_t white_share = random.below(2) == 0 ? 1 : random.below(40);
      for (const Point point : PointSet::all(size)) {
        const std::uint64_t percent = random.below(100);
        if (percent < black_share + white_share)
          (percent < black_share ? stones.black : stones.white).insert(point);
      }
    }
    ASSERT_TRUE(*count_area(size, positions, GetParam()) ==
                *count_area(size, positions, Backend::reference))
        << to_string(size);
  }
}

INSTANTIATE_TEST_SUITE_P(, Kernels, OnKernels::values(), OnKernels::label);

TEST(Area, ARegionThatReachesBothColoursCountsForNobody) {
  const Board board = diagram({". X . O . .",  //
                               ". X . O O O"});
  const Area area = count_area(board);
  EXPECT_EQ(area.owned.black.size(), 4);
  EXPECT_EQ(area.owned.white.size(), 6);
  EXPECT_EQ(area.lead, -2);
  EXPECT_EQ(count_area(Board()).lead, 0);
}

TEST(Area, ABatchNamesItsBadPosition) {
  const std::vector<Stones> positions{{}, {{Point(2, 0)}, {}}};
  EXPECT_EQ(count_area(*BoardSize::square(2), positions).error().message,
            "position 1: the stone in column 2, row 0 (from 0) is off the 2x2 board");
}

}  // namespace
}  // namespace hoshi
