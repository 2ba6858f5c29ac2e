#include "gtp/network_player.hpp"

#include <algorithm>
#include <utility>

namespace hoshi::detail::gtp {
namespace {

/// GTP may ask for a move out of turn, or after two passes. The search then begins from the board
/// alone, as the network never saw such a history.
Game game_to_search(const Game& game, Color color) {
  if (game.to_move() == color && !game.is_over()) return game;
  return {game.board(), color, game.rules()};
}

}  // namespace

NetworkPlayer::NetworkPlayer(Evaluator evaluator, const GumbelOptions& options, double resign_below)
    : evaluator_(std::move(evaluator)), options_(options), resign_below_(resign_below) {}

int NetworkPlayer::simulations_within(const os::Deadline& deadline) const {
  const std::optional<os::Seconds> left = deadline.time_left();
  if (!left) return options_.simulations;
  // The first search under a clock is a short one, which measures the network.
  const double affordable = time_per_simulation_ ? *left / *time_per_simulation_ : 2;
  return static_cast<int>(std::clamp<double>(affordable, 1, options_.simulations));
}

std::optional<Move> NetworkPlayer::operator()(const Game& game, const Situation& situation) {
  const Game searched = game_to_search(game, situation.color);
  GumbelRoot root{.game = &searched, .handicap = situation.handicap};
  if (situation.komi) root.komi = equivalent_komi(*situation.komi);
  GumbelOptions options = options_;
  options.simulations = simulations_within(situation.deadline);

  const os::Deadline stopwatch;
  const GumbelChoice choice = gumbel_search({&root, 1}, evaluator_, options)->front();
  time_per_simulation_ = stopwatch.elapsed() / options.simulations;

  if (game.check(choice.move) != Verdict::legal) return Move{situation.color, std::nullopt};
  const bool is_early = 3 * std::ssize(game.moves()) < game.board().size().points();
  const bool resigns = (choice.value + 1) / 2 < resign_below_ && !is_early && !situation.cleans_up;
  return resigns ? std::nullopt : std::optional(choice.move);
}

}  // namespace hoshi::detail::gtp
