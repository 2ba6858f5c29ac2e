#include <gtest/gtest.h>

#include "board/kernel_bridge.hpp"
#include "kernels/stepping_check.hpp"
#include "support/backends.hpp"

namespace hoshi::stepping_test {
namespace {

constexpr std::array ko_rules{KoRule::simple, KoRule::positional, KoRule::situational,
                              KoRule::natural_situational};
constexpr std::array suicide_rules{SuicideRule::forbidden, SuicideRule::multi_stone,
                                   SuicideRule::any};

class Stepping : public OnKernels {
 protected:
  /// Returns the number of superko bans that it met.
  int check(int columns, int rows, KoRule ko, SuicideRule suicide, int games, int moves) {
    const auto totals = SteppingCheck(*BoardSize::of(columns, rows), ko, suicide, games, moves)
                            .run(*(*detail::board::kernels_of(GetParam()))->stepping);
    EXPECT_EQ(totals.mismatches, 0)
        << columns << "x" << rows << ", " << name(ko) << " ko, suicide " << name(suicide);
    return totals.superko_bans;
  }
};

TEST_P(Stepping, MatchesTheReferenceOnSmallBoardsUnderEveryRule) {
  for (const KoRule ko : ko_rules) {
    for (const SuicideRule suicide : suicide_rules) {
      int bans = 0;
      for (const auto& [columns, rows] :
           {std::pair{1, 1}, {2, 1}, {1, 4}, {2, 2}, {3, 2}, {4, 3}}) {
        bans += check(columns, rows, ko, suicide, 6, 60);
      }
      EXPECT_EQ(bans > 20, ko != KoRule::simple) << bans;
    }
  }
}

TEST_P(Stepping, MatchesTheReferenceAtEachWidthOfBitboard) {
  int turn = 0;
  for (const auto& [columns, rows] :
       {std::pair{8, 8}, {9, 9}, {21, 6}, {8, 16}, {1, 25}, {19, 19}, {22, 23}, {25, 25}}) {
    check(columns, rows, ko_rules[turn % 4], suicide_rules[turn % 3], 2, 40);
    ++turn;
  }
}

INSTANTIATE_TEST_SUITE_P(, Stepping, OnKernels::values(), OnKernels::label);

}  // namespace
}  // namespace hoshi::stepping_test
