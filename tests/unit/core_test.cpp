#include <gtest/gtest.h>

#include <map>
#include <string>

#include "core/text.hpp"
#include "hoshi/handicap.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

TEST(BoardSize, ReadsSquaresAndRectangles) {
  EXPECT_EQ(*parse_size("19"), BoardSize());
  for (const char* text : {"7x4", "7X4", "7×4", " 7 x 4 "})
    EXPECT_EQ(*parse_size(text), *BoardSize::of(7, 4));
  for (const char* text : {"", "0", "26", "-3", "7x", "x4", "7x4x2", "9.0", "nine", "4294967305"}) {
    EXPECT_FALSE(parse_size(text)) << text;
  }
}

TEST(Vertex, SkipsTheLetterIAndCountsRowsFromTheBottom) {
  EXPECT_EQ(*parse_point("j19", {}), Point(8, 0));
  EXPECT_EQ(to_string(Point(18, 18), {}), "T1");
  for (const char* text : {"I5", "U1", "A0", "A20", "A+1", "A", "1A", "A257"}) {
    EXPECT_FALSE(parse_point(text, {})) << text;
  }
  const BoardSize largest = *BoardSize::square(max_side);
  for (const Point point : PointSet::all(largest)) {
    EXPECT_EQ(*parse_point(to_string(point, largest), largest), point);
  }
}

TEST(Komi, TakesHalfPointsOnly) {
  EXPECT_EQ(parse_komi("-3")->points(), -3);
  EXPECT_EQ(parse_komi("+7.50")->points(), 7.5);
  for (const char* text : {"", "7.3", "nan", "inf", "1000.5", "7,5", "1e9"})
    EXPECT_FALSE(parse_komi(text)) << text;
}

TEST(Result, ThrowsItsErrorWhenReadWithoutAValue) {
  EXPECT_THROW(static_cast<void>(*parse_size("0")), BadResult);
}

TEST(Quote, KeepsAMessageOnOneShortLine) {
  EXPECT_EQ(detail::quote("a\nb"), "'a\\x0ab'");
  EXPECT_EQ(detail::quote(std::string(59, 'a') + "段段"), "'" + std::string(59, 'a') + "...'");
}

PointSet points(std::string_view list, BoardSize size = {}) {
  PointSet set;
  for (const std::string_view vertex : detail::split(list, ' '))
    set.insert(*parse_point(vertex, size));
  return set;
}

TEST(Handicap, FixedStonesOnNineteenFollowTheTable) {
  const std::map<int, std::string_view> table{{2, "D4 Q16"},
                                              {3, "D4 Q16 D16"},
                                              {4, "D4 Q16 D16 Q4"},
                                              {5, "D4 Q16 D16 Q4 K10"},
                                              {6, "D4 Q16 D16 Q4 D10 Q10"},
                                              {7, "D4 Q16 D16 Q4 D10 Q10 K10"},
                                              {8, "D4 Q16 D16 Q4 D10 Q10 K4 K16"},
                                              {9, "D4 Q16 D16 Q4 D10 Q10 K4 K16 K10"}};
  for (const auto& [count, list] : table) {
    EXPECT_EQ(*handicap_stones({}, count), points(list));
    EXPECT_EQ(*handicap_stones({}, count, Placement::chinese),
              points(count == 3 ? "D4 Q16 K10" : list));
  }
  EXPECT_TRUE(handicap_stones({}, 1)->empty());
}

TEST(Handicap, OtherSizesFollowGtp) {
  const auto side = [](int length) { return *BoardSize::square(length); };
  EXPECT_EQ(*handicap_stones(side(9), 5), points("C3 G7 C7 G3 E5", side(9)));
  EXPECT_EQ(*handicap_stones(side(12), 2), points("C3 K10", side(12)));
  EXPECT_EQ(*handicap_stones(side(13), 2), points("D4 K10", side(13)));
  EXPECT_FALSE(handicap_stones(side(7), 5));
  EXPECT_FALSE(handicap_stones(side(18), 5));
  EXPECT_FALSE(handicap_stones(side(6), 2));
  EXPECT_FALSE(handicap_stones(*BoardSize::of(9, 13), 2));
}

TEST(Handicap, FreePlacementIsUniformAndLeavesAPointEmpty) {
  const BoardSize size = *BoardSize::of(5, 1);
  std::map<std::uint32_t, int> counts;
  for (int seed = 0; seed < 10'000; ++seed)
    ++counts[handicap_stones(size, 2, Placement::free, seed)->row(0)];
  ASSERT_EQ(counts.size(), 10U);
  for (const auto& [stones, count] : counts) EXPECT_NEAR(count, 1000, 130) << stones;
  EXPECT_EQ(handicap_stones(size, 4, Placement::free)->size(), 4);
  EXPECT_FALSE(handicap_stones(size, 5, Placement::free));
}

}  // namespace
}  // namespace hoshi
