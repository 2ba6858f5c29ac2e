#include "harness/plugin/test_inputs.hpp"

#include <utility>

#include "core/random.hpp"
#include "harness/cases/shared_work.hpp"
#include "ko/generate.hpp"

namespace hoshi::bench {
namespace {

using detail::ko::MoveSequence;

/// Games are probed move by move until their boards have this many points in all.
constexpr int probed_points = 2'000;
constexpr int ko_case_count = 60;

template <class T>
void append(std::vector<T>& all, std::vector<T> more) {
  all.insert(all.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

/// Illegal moves abound, so the common kinds are thinned out.
bool is_worth_trying(Verdict verdict, int points, detail::Random& random) {
  if (verdict == Verdict::occupied) return random.below(4 * points) == 0;
  if (verdict == Verdict::suicide) return random.below(8) == 0;
  return verdict != Verdict::legal;
}

void add_probes(BoardSize size, const Moves& moves, detail::Random& random,
                std::vector<MoveSequence>& lines) {
  Game game(size);
  const auto add = [&](const Move& last) {
    lines.push_back({.size = size, .moves = {game.moves().begin(), game.moves().end()}});
    lines.back().moves.push_back(last);
  };
  for (const Move& move : moves) {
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
  for (const Moves& moves : inputs.games())
    lines.push_back({.size = inputs.size(), .moves = moves});
  return lines;
}

std::vector<MoveSequence> prefixes(const MoveSequence& line) {
  std::vector<MoveSequence> lines(line.moves.size(), line);
  for (std::size_t index = 0; index < lines.size(); ++index) lines[index].moves.resize(index + 1);
  return lines;
}

std::vector<MoveSequence> replay_inputs(const Inputs& inputs, KoRule ko) {
  const BoardSize size = inputs.size();
  std::vector<MoveSequence> lines;
  detail::Random random(inputs.seed());
  for (const Moves& moves : std::span(inputs.games()).first(probed_points / size.points())) {
    add_probes(size, moves, random, lines);
  }
  const detail::ko::JudgedCases ko_cases = *detail::ko::generate(
      {ko_case_count, {size}, detail::ko::all_ko_kinds(), 0, inputs.seed(), 1});
  for (const detail::ko::JudgedCase& ko_case : ko_cases.cases) {
    if (ko_case.verdict({ko, SuicideRule::forbidden})) lines.push_back(ko_case.line);
  }
  lines.push_back({.size = size, .moves = whole_board_capture(size)});
  lines.push_back(detail::ko::played_out({.size = size, .setup = spiral(size)}));
  append(lines, whole_games(inputs));
  return lines;
}

std::vector<MoveSequence> as_setups(BoardSize size, const std::vector<Stones>& positions) {
  std::vector<MoveSequence> lines;
  lines.reserve(positions.size());
  for (const Stones& stones : positions) {
    lines.push_back({.size = size, .setup = stones, .moves = {Move::pass(Color::black)}});
  }
  return lines;
}

std::vector<MoveSequence> score_inputs(const Inputs& inputs) {
  std::vector<Stones> positions(1);
  for (const Moves& moves : inputs.games()) {
    positions.push_back(board_after(inputs.size(), moves).stones());
  }
  for (const std::optional<Phase> phase : scored_inputs) {
    append(positions, scored_positions(inputs, phase));
  }
  return as_setups(inputs.size(), positions);
}

}  // namespace hoshi::bench
