#include "play/player.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "hoshi/rollout.hpp"
#include "play/program.hpp"
#include "play/search_player.hpp"
#include "search/alternating_game.hpp"
#include "search/uniform.hpp"

namespace hoshi::detail::play {
namespace {

using search::AlternatingGame;

class ByPolicy final : public Player {
 public:
  explicit ByPolicy(const PolicyPlayer& options) : policy_(options.policy) {}

  void choose(std::span<const Turn> turns, std::span<Choice> choices) override {
    std::ranges::transform(turns, choices.begin(), [&](const Turn& turn) {
      return Choice{draw(turn, stream_key(turn.seed, RandomStream::sampling, turn.played))};
    });
  }

 private:
  Move draw(const Turn& turn, std::uint64_t key) const {
    Random random(key);
    if (policy_ == PlayoutPolicy::uniform)
      return search::uniform_move(*turn.game, turn.color, random);
    const AlternatingGame alternating(*turn.game, turn.color);
    const RolloutResult playout =
        *rollout(*GameBatch::from_games({&alternating.game(), 1}), {.playouts = 1,
                                                                    .policy = policy_,
                                                                    .seed = key,
                                                                    .moves = true,
                                                                    .max_moves = 1,
                                                                    .threads = 1});
    const std::optional<Point> point =
        point_of(Layout::hoshi, turn.game->board().size(), playout.moves.front());
    return point && alternating.excluded().contains(*point)
               ? search::uniform_move(*turn.game, turn.color, random)
               : Move{turn.color, point};
  }

  PlayoutPolicy policy_;
};

}  // namespace

Result<void> check_player(const PlayerOptions& options) {
  if (!(options.resign_below >= 0 && options.resign_below <= 1))
    return Error{fmt::format("invalid `resign_below` {}: use 0 to 1", options.resign_below)};
  if (const auto* const program = std::get_if<ProgramPlayer>(&options.kind)) {
    if (program->command.empty()) return Error{"a player's `command` is empty: name a program"};
    if (program->copies < 1 || !(program->timeout.count() > 0))
      return Error{"a program needs `copies` and a `timeout` above 0"};
  }
  const auto* const search = std::get_if<SearchPlayer>(&options.kind);
  if (search == nullptr) return {};
  if (!(search->full_share > 0 && search->full_share <= 1))
    return Error{fmt::format("invalid `full_share` {}: use above 0, up to 1", search->full_share)};
  const auto checked = gumbel_search(GameBatch(), search->evaluator, search->search);
  return checked ? Result<void>() : checked.error();
}

std::unique_ptr<Player> make_player(const PlayerOptions& options, const Resources& resources) {
  if (const auto* const policy = std::get_if<PolicyPlayer>(&options.kind))
    return std::make_unique<ByPolicy>(*policy);
  if (const auto* const search = std::get_if<SearchPlayer>(&options.kind))
    return make_search_player(*search, resources);
  return make_program(std::get<ProgramPlayer>(options.kind), resources.threads, resources.progress);
}

Network network_of(const PlayerOptions& options) {
  const auto* const search = std::get_if<SearchPlayer>(&options.kind);
  const Network* const own = search != nullptr ? search->evaluator.network() : nullptr;
  return own != nullptr ? *own : Network();
}

bool resigns(const Turn& turn, const Choice& choice, double resign_below) {
  const bool is_early = 3 * std::ssize(turn.game->moves()) < turn.game->board().size().points();
  return choice.analysis && (choice.analysis->value + 1) / 2 < resign_below &&
         !choice.move->is_pass() && !is_early && !turn.cleans_up;
}

}  // namespace hoshi::detail::play
