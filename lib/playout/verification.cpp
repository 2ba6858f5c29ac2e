#include "playout/verification.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/stones.hpp"
#include "hoshi/sgf.hpp"
#include "playout/game_record.hpp"
#include "playout/scorer.hpp"
#include "reference/area.hpp"

namespace hoshi::detail::playout {
namespace {

std::size_t moves_in_common(const FinishedPlayout& a, const FinishedPlayout& b) {
  return std::mismatch(a.moves.begin(), a.moves.end(), b.moves.begin(), b.moves.end()).first -
         a.moves.begin();
}

std::string first_difference(const ByColor<PointSet>& a, const ByColor<PointSet>& b,
                             BoardSize size) {
  const PointSet differing =
      (a.black - b.black) | (b.black - a.black) | (a.white - b.white) | (b.white - a.white);
  const PointSet on_board = differing & PointSet::all(size);
  return on_board.empty() ? "a bit off the board" : to_string(*on_board.begin(), size);
}

/// Describes the first difference between two games, or returns "" if they agree.
std::string describe_difference(const FinishedPlayout& got, const FinishedPlayout& want,
                                BoardSize size) {
  const auto both = [](std::string_view what, const auto& kernel, const auto& reference) {
    return fmt::format("{}: the kernel has {}, the reference {}", what, kernel, reference);
  };
  if (got.moves != want.moves) {
    const std::size_t at = moves_in_common(got, want);
    const auto move = [&](const FinishedPlayout& game) {
      return at < game.moves.size() ? to_string(game.moves[at], size) : "no move";
    };
    return both(fmt::format("move {}", at + 1), move(got), move(want));
  }
  if (got.capped != want.capped) return both("whether it was capped", got.capped, want.capped);
  if (got.stones != want.stones) {
    return "the final boards differ at " + first_difference(got.stones, want.stones, size);
  }
  for (const Color color : {Color::black, Color::white}) {
    if (got.prisoners[color] != want.prisoners[color]) {
      return both(fmt::format("{}'s prisoners", name(color)), got.prisoners[color],
                  want.prisoners[color]);
    }
  }
  if (got.area.owned != want.area.owned) {
    return "the owners differ at " + first_difference(got.area.owned, want.area.owned, size);
  }
  if (got.area.lead != want.area.lead)
    return both("the score before komi", got.area.lead, want.area.lead);
  if (got.lead != want.lead) return both("the count by the rule set", got.lead, want.lead);
  return {};
}

/// The arguments that play this one game again.
std::string replay_arguments(const PlayoutConfig& config, std::uint64_t number) {
  const PlayoutOptions& options = config.options();
  const board::HandicapSetup& handicap = config.setup().handicap_of(number);
  std::string stones =
      fmt::format("--handicap {} --placement {}", handicap.handicap, name(options.placement));
  if (options.from) {
    stones = fmt::format("--from THIS_FILE --move {}", options.from->moves.size());
  } else if (!options.stones.empty()) {
    stones = "--stones " + board::point_list(options.stones, options.size);
  }
  return fmt::format(
      "--size {} --rules {} --ko {} --suicide {} --komi {} {} --backend {} --seed {} "
      "--first-game {} --games 1 --verify all --stream {}{}",
      to_string(options.size), name(options.rules.set), name(options.rules.ko),
      name(options.rules.suicide), handicap.komi.points(), stones,
      name(options.backend == Backend::automatic ? best_backend() : options.backend), options.seed,
      number, config.stream().number, options.weights ? " --weights WEIGHTS_FILE" : "");
}

}  // namespace

Mismatch mismatch_of(const PlayoutConfig& config, std::uint64_t number,
                     const std::string& description, std::span<const Move> moves) {
  Record record = record_of(config, number, moves);
  std::erase_if(record.moves, [&](const Move& move) {
    return move.point && !config.options().size.contains(*move.point);
  });
  record.comment = fmt::format("Mismatch in game {} of {}; {}.\nhoshi playout {}", number,
                               config.stream_text(), description, replay_arguments(config, number));
  return {number, description, to_sgf(record)};
}

std::optional<Mismatch> verify(const PlayoutConfig& config, const FinishedPlayout& game,
                               const FinishedPlayout& expected) {
  const std::string description = describe_difference(game, expected, config.options().size);
  if (description.empty()) return std::nullopt;

  // The record ends with the kernel's first wrong move.
  const std::size_t kept = std::min(game.moves.size(), moves_in_common(game, expected) + 1);
  return mismatch_of(config, game.number, description, std::span(game.moves).first(kept));
}

std::optional<Mismatch> verify_score(const PlayoutConfig& config, const FinishedPlayout& game) {
  const BoardSize size = config.options().size;
  if (const auto stone = reference::stone_without_liberty(size, game.stones)) {
    return mismatch_of(
        config, game.number,
        "the final board has no liberty at " + first_difference({{*stone}, {}}, {}, size),
        game.moves);
  }
  FinishedPlayout expected = game;
  score_on_reference(config, expected);
  if (expected.area == game.area && expected.lead == game.lead) return std::nullopt;
  return verify(config, game, expected);
}

}  // namespace hoshi::detail::playout
