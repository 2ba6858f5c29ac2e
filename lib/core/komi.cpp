// Checking and parsing komi, and the text of a result.
#include "hoshi/komi.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/text.hpp"

namespace hoshi {
namespace {

Error bad_komi(std::string_view text) {
  return {fmt::format("invalid komi {0}: use a multiple of 0.5 from -{1} to {1}, such as 7.5",
                      detail::quote(text), Komi::limit)};
}

}  // namespace

Result<Komi> Komi::of(double points) {
  const double halves = 2 * points;
  if (std::abs(points) > limit || halves != std::round(halves)) {
    return bad_komi(fmt::format("{}", points));
  }
  Komi komi;
  komi.half_points_ = static_cast<int>(halves);
  return komi;
}

Result<Komi> parse_komi(std::string_view text) {
  if (const auto points = detail::parse_number<double>(text)) {
    if (auto komi = Komi::of(*points)) return komi;
  }
  return bad_komi(text);
}

std::string result_text(double score) {
  if (score == 0) return "0";
  return fmt::format("{}+{}", score > 0 ? 'B' : 'W', std::abs(score));
}

}  // namespace hoshi
