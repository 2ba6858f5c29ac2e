#include "hoshi/handicap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/random.hpp"
#include "core/text.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 4> placement_names{"gtp", "chinese", "japanese", "free"};

PointSet star_points(int side, int count, Placement placement) {
  const int low = side >= 13 ? 3 : 2;
  const int high = side - 1 - low;
  const int middle = side / 2;
  // On 19×19: D4 Q16, D16 Q4, D10 Q10, K4 K16.
  const std::array<Point, 8> order{{{low, high},
                                    {high, low},
                                    {low, low},
                                    {high, high},
                                    {low, middle},
                                    {high, middle},
                                    {middle, high},
                                    {middle, low}}};
  const bool chinese_three = placement == Placement::chinese && count == 3 && side % 2 == 1;
  const bool centre = chinese_three || (count >= 5 && count % 2 == 1);

  if (placement == Placement::japanese && count == 3) return {order[0], order[1], order[3]};

  PointSet stones;
  if (centre) stones.insert({middle, middle});
  for (int i = 0; i < count - (centre ? 1 : 0); ++i) stones.insert(order[i]);
  return stones;
}

/// Floyd's algorithm: every set of `count` points is equally likely.
PointSet random_points(BoardSize size, int count, std::uint64_t seed) {
  detail::Random random(seed);
  PointSet stones;
  for (int last = size.points() - count; last < size.points(); ++last) {
    const Point drawn = size.point(static_cast<int>(random.below(last + 1)));
    stones.insert(stones.contains(drawn) ? size.point(last) : drawn);
  }
  return stones;
}

}  // namespace

std::string_view name(Placement placement) {
  return placement_names.at(static_cast<int>(placement));
}

Result<Placement> parse_placement(std::string_view text) {
  return detail::parse_name<Placement>("placement", placement_names, text);
}

Result<HandicapRange> parse_handicaps(std::string_view text) {
  const auto ends = detail::split(text, '-');
  const auto first = detail::parse_number<int>(ends.front());
  const auto last = detail::parse_number<int>(ends.back());
  if (ends.size() > 2 || !first || !last || *first > *last) {
    return Error{fmt::format(
        "invalid handicap {}: use 0, 1 (no komi), 2 or more stones, or a rising range such as 2-9",
        detail::quote(text))};
  }
  return HandicapRange{*first, *last};
}

int max_handicap(BoardSize size, Placement placement) {
  if (placement == Placement::free) return std::max(1, size.points() - 1);
  if (!size.is_square() || size.columns() < 7) return 1;
  return size.columns() == 7 || size.columns() % 2 == 0 ? 4 : 9;
}

Result<PointSet> handicap_stones(BoardSize size, int handicap, Placement placement,
                                 std::uint64_t seed) {
  const int most = max_handicap(size, placement);
  if (handicap < 0 || handicap > most) {
    const int most_free = max_handicap(size, Placement::free);
    return Error{fmt::format(
        "invalid handicap {} for {} placement on {}: use 0 to {}{}", handicap, name(placement),
        to_string(size), most,
        most < most_free ? fmt::format(", or free placement for up to {}", most_free) : "")};
  }
  if (handicap < 2) return PointSet();
  if (placement == Placement::free) return random_points(size, handicap, seed);
  return star_points(size.columns(), handicap, placement);
}

}  // namespace hoshi
