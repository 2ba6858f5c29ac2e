#include "conform/position_queries.hpp"

#include <fmt/format.h>

#include <vector>

#include "conform/sampling.hpp"
#include "core/text.hpp"

namespace hoshi::detail::conform {
namespace {

/// Reads the rows that begin with their number, and have X for Black, O for White, and . or + for
/// an empty point. Other characters, such as the marks of the last moves, are skipped.
std::optional<Stones> parse_diagram(std::string_view text, BoardSize size) {
  Stones stones;
  int row = 0;
  for (const std::string_view line : split(text, '\n')) {
    if (row == size.rows() || !line.starts_with(std::to_string(size.rows() - row))) continue;
    int column = 0;
    for (const char mark : line) {
      if (column == size.columns() || std::string_view("XO.+").find(mark) == std::string_view::npos)
        continue;
      if (mark == 'X') stones.black.insert({column, row});
      if (mark == 'O') stones.white.insert({column, row});
      ++column;
    }
    if (column == size.columns()) ++row;
  }
  return row == size.rows() ? std::optional(stones) : std::nullopt;
}

std::optional<Stones> ask_stones(EngineUnderTest& engine) {
  if (!engine.has("list_stones")) {
    if (!engine.has("showboard")) return std::nullopt;
    return parse_diagram(engine.send("showboard").text, engine.size());
  }
  Stones stones;
  for (const Color color : {Color::black, Color::white}) {
    const gtp::GtpResponse response = engine.send(fmt::format("list_stones {}", name(color)));
    const std::optional<PointSet> points = gtp::parse_vertices(response.text, engine.size());
    if (!response.success || !points) return std::nullopt;
    stones[color] = *points;
  }
  return stones;
}

std::optional<ByColor<int>> ask_prisoners(EngineUnderTest& engine) {
  std::string text;
  if (engine.has("captures")) {
    text = engine.send("captures black").text + ' ';
    text += engine.send("captures white").text;
  } else if (engine.has("gogui-rules_captured_count")) {
    text = engine.send("gogui-rules_captured_count").text;
  }
  const std::vector<std::string_view> words = split(text, ' ');
  const std::optional<int> black = parse_number<int>(words.front());
  const std::optional<int> white = parse_number<int>(words.back());
  if (words.size() != 2 || !black || !white) return std::nullopt;
  return ByColor<int>{*black, *white};
}

}  // namespace

EnginePosition ask_position(EngineUnderTest& engine) {
  return {ask_stones(engine), ask_prisoners(engine)};
}

std::optional<EnginePosition> try_position_queries(Session& session) {
  EngineUnderTest& engine = session.engine;
  const MoveSequence line =
      corner_line(*session.capabilities.smallest_board(smallest_corner_side), "A2 A1 B1 C2");
  EnginePosition shown;
  const Trial trial = engine.run_script(line, [&] {
    for (const Move& move : line.moves) engine.play(move);
    shown = ask_position(engine);
  });
  if (is_fatal(trial.answer)) {
    session.faults.push_back({{1, trial}, trial.kind, session.check()});
    return std::nullopt;
  }
  const Stones expected = ko::restarted(line, line.moves.size()).setup;
  if (!engine.has("list_stones") && (!shown.stones || shown.stones->black != expected.black)) {
    engine.disable("showboard");
    shown.stones.reset();
  }
  if (!engine.has("captures") && shown.prisoners != ByColor<int>{1, 0}) {
    engine.disable("gogui-rules_captured_count");
    shown.prisoners.reset();
  }
  return shown;
}

std::string difference_text(const Stones& found, const Stones& expected,
                            const EngineUnderTest& engine) {
  const Point point = *((found.black - expected.black) | (expected.black - found.black) |
                        (found.white - expected.white) | (expected.white - found.white))
                           .begin();
  const auto content = [&](const Stones& stones) {
    if (stones.black.contains(point))
      return stones.white.contains(point) ? "two stones" : "a black stone";
    return stones.white.contains(point) ? "a white stone" : "no stone";
  };
  return fmt::format("{} on {}, where there should be {}", content(found),
                     engine.called(to_string(point, engine.size())), content(expected));
}

std::string difference_text(ByColor<int> found, ByColor<int> expected) {
  return fmt::format("{} prisoners for Black and {} for White, where there should be {} and {}",
                     found.black, found.white, expected.black, expected.white);
}

}  // namespace hoshi::detail::conform
