#include "harness/plugin/test_inputs.hpp"

#include "core/random.hpp"
#include "ko/generate.hpp"

namespace hoshi::bench {
namespace {

using detail::ko::MoveSequence;

/// Games are probed move by move until their boards have this many points in all.
constexpr int probed_points = 2'000;
constexpr int ko_case_count = 60;

MoveSequence line_of(BoardSize size, std::span<const Move> moves) {
  return {.size = size, .moves = {moves.begin(), moves.end()}};
}

MoveSequence spiral_line(BoardSize size) {
  return detail::ko::played_out({.size = size, .setup = spiral(size)});
}

/// Illegal moves abound, so the common kinds are thinned out.
bool is_worth_trying(Verdict verdict, int points, detail::Random& random) {
  if (verdict == Verdict::occupied) return random.below(4 * points) == 0;
  if (verdict == Verdict::suicide) return random.below(8) == 0;
  return verdict != Verdict::legal;
}

void add_probes(Game game, const Moves& draws, detail::Random& random,
                std::vector<MoveSequence>& lines) {
  const BoardSize size = game.board().size();
  const auto add = [&](const Move& last) {
    lines.push_back(line_of(size, game.moves()));
    lines.back().moves.push_back(last);
  };
  for (const Move& move : draws) {
    if (game.check(move) != Verdict::legal) continue;
    for (const Point point : PointSet::all(size)) {
      const Move other{move.color, point};
      if (is_worth_trying(game.check(other), size.points(), random)) add(other);
    }
    add(move);
    (void)game.play(move);
  }
}

}  // namespace

std::vector<MoveSequence> whole_games(const Inputs& inputs) {
  std::vector<MoveSequence> lines;
  for (const Moves& moves : inputs.games()) lines.push_back(line_of(inputs.size(), moves));
  return lines;
}

std::vector<MoveSequence> unfinished_games(const Inputs& inputs) {
  const BoardSize size = inputs.size();
  std::vector lines{line_of(size, {}), spiral_line(size)};
  for (const Phase phase : phases) {
    for (std::size_t game = 0; game < Inputs::game_count; ++game)
      lines.push_back(line_of(size, inputs.cut(phase, game)));
  }
  return lines;
}

std::vector<MoveSequence> probing_lines(const Inputs& inputs, const Rules& rules) {
  const BoardSize size = inputs.size();
  std::vector<MoveSequence> lines;
  detail::Random random(inputs.seed());
  for (const Moves& draws : inputs.draws(rules, probed_points / size.points()))
    add_probes(Game(size, rules), draws, random, lines);
  const detail::ko::JudgedCases ko_cases = *detail::ko::generate(
      {ko_case_count, {size}, detail::ko::all_ko_kinds(), 0, inputs.seed(), 1});
  for (const detail::ko::JudgedCase& ko_case : ko_cases.cases) {
    if (ko_case.verdict({rules.ko, rules.suicide})) lines.push_back(ko_case.line);
  }
  lines.push_back(line_of(size, whole_board_capture(size)));
  lines.push_back(spiral_line(size));
  std::ranges::move(whole_games(inputs), std::back_inserter(lines));
  return lines;
}

std::vector<MoveSequence> prefixes(const MoveSequence& line) {
  std::vector<MoveSequence> lines(line.moves.size(), line);
  for (std::size_t index = 0; index < lines.size(); ++index) lines[index].moves.resize(index + 1);
  return lines;
}

}  // namespace hoshi::bench
