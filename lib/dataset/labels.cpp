#include "dataset/labels.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/text.hpp"
#include "hoshi/record_score.hpp"

namespace hoshi::detail::dataset {

RecordedResult read_result(std::string_view text) {
  std::string plain = ascii_lower(trim(text));
  if (plain == "0" || plain == "draw" || plain == "jigo") return {0, 0};
  std::replace(plain.begin(), plain.end(), ',', '.');
  const std::vector<std::string_view> parts = split(plain, '+');
  const bool black = parts[0] == "b" || parts[0] == "black";
  if (parts.size() != 2 || !(black || parts[0] == "w" || parts[0] == "white")) return {};

  const float sign = black ? 1 : -1;
  const std::optional<double> margin = parse_number<double>(parts[1]);
  constexpr double largest = 2 * max_side * max_side + Komi::limit;
  if (!margin || !(*margin >= 0 && *margin <= largest)) return {sign};
  return {sign, sign * static_cast<float>(*margin)};
}

std::vector<float> final_ownership(const Record& record, float score, bool estimate_dead) {
  if (std::isnan(score)) return {};
  const bool marked = !record.territory.black.empty() || !record.territory.white.empty();
  const auto count_with = [&](DeadStones dead) -> std::optional<ByColor<PointSet>> {
    const Result<RecordScore> count = hoshi::score(record, score_options(record), {dead});
    if (!count || !(marked || count->score.margin == score)) return std::nullopt;
    return count->score.owned;
  };
  auto owned = count_with(marked ? DeadStones::marked : DeadStones::none);
  if (!owned && estimate_dead) owned = count_with(DeadStones::automatic);
  if (!owned) return {};

  std::vector<float> ownership(record.size.points());
  for (const Point point : owned->black) ownership[record.size.index(point)] = 1;
  for (const Point point : owned->white) ownership[record.size.index(point)] = -1;
  return ownership;
}

}  // namespace hoshi::detail::dataset
