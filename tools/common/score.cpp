#include "common/score.hpp"

#include <fmt/format.h>

#include <array>

#include "core/text.hpp"

namespace hoshi::common {

DeadStoneChoice read_dead_stones(const OptionSource& source, BoardSize size) {
  constexpr std::array<std::string_view, 3> names{"auto", "marked", "none"};
  DeadStoneChoice choice{.seed = read_seed(source)};
  if (!source.has("dead")) return choice;
  choice.source = DeadStones::listed;
  if (const auto listed = source.point_list("dead", size)) {
    choice.listed = *listed;
    return choice;
  }
  const std::string text = *source.text("dead");
  if (const auto named = detail::parse_name<DeadStones>("", names, text)) {
    choice.source = *named;
  } else if (const auto points = parse_points(text, size)) {
    choice.listed = *points;
  } else if (text.find_first_of("0123456789") != std::string::npos) {
    throw BadResult({fmt::format("{}: {}", source.spelling("dead"), points.error().message)});
  } else {
    throw BadResult({fmt::format("invalid {} {}{}: use auto, marked, none or points such as A1,B2",
                                 source.spelling("dead"), detail::quote(text),
                                 detail::suggestion(text, names))});
  }
  return choice;
}

Finish read_finish(const OptionSource& source) {
  constexpr std::array<std::string_view, 3> names{"auto", "always", "never"};
  return *detail::parse_name<Finish>(source.spelling("finish"), names,
                                     source.text("finish").value_or("auto"));
}

}  // namespace hoshi::common
