#include "play/selfplay/games.hpp"

#include <algorithm>

#include "play/selfplay/options.hpp"

namespace hoshi::detail::selfplay {
namespace {

/// Plays the games of playout(), one at a time. It asks the kernel for a whole game as that begins.
class ByPlayout final : public play::Player {
 public:
  ByPlayout(const SelfplayJob& job, Progress& progress)
      : job_(job), options_(job.playouts().options()), progress_(progress) {
    options_.games = 1;
    options_.on_game = [this](std::uint64_t, const Record& record) {
      const std::size_t given = options_.from ? options_.from->moves.size() : 0;
      line_.assign(record.moves.begin() + static_cast<std::ptrdiff_t>(given), record.moves.end());
    };
  }

  std::string join(const play::Pairing& pairing, Color color) override {
    if (color == Color::white) return {};
    progress_.poll_or_throw();
    options_.first_game = pairing.number;
    if (!job_.options().from.empty()) options_.from = pairing.start;
    hoshi::playout(options_).value();
    return {};
  }

  void choose(std::span<const play::Turn> turns, std::span<play::Choice> choices) override {
    choices.front().move = line_.at(turns.front().played);
  }

 private:
  const SelfplayJob& job_;
  PlayoutOptions options_;
  Progress& progress_;
  std::vector<Move> line_;
};

/// How many games are labelled together: few, but enough to fill the lanes of the kernels.
std::size_t games_labelled_together(const SelfplayOptions& options) {
  constexpr std::uint64_t enough_playouts = 32'768;
  if (options.label_playouts == 0 || !playout_policy(*options.policy)) return 1;
  const std::uint64_t each = std::uint64_t{1} * typical_positions(options) * options.label_playouts;
  return std::clamp<std::uint64_t>(enough_playouts / each, 1, 32);
}

}  // namespace

play::RunnerOptions runner_options(const SelfplayJob& job) {
  const SelfplayOptions& options = job.options();
  play::RunnerOptions runner{.players = {{.name = "hoshi " + std::string(name(*options.policy))}},
                             .seed = options.seed,
                             .threads = options.threads,
                             .pool_size = std::min<std::size_t>(*options.games_per_shard, 1024),
                             .finished_together = games_labelled_together(options),
                             .removes_dead_stones = false,
                             .keeps_analyses = true};
  if (!playout_policy(*options.policy)) {
    SearchPlayer player{.search = {.layout = options.layout,
                                   .batch_size = options.batch_size,
                                   .leaves_per_game = 1}};
    if (options.evaluator) {
      player.evaluator = options.evaluator;
      player.search.simulations = *options.simulations;
      player.search.considered = *options.considered;
    } else {
      // These games are to be good ones rather than to explore, so only the opening is noisy.
      player.evaluator = options.network;
      player.search.simulations = std::min(*options.playouts, GumbelOptions::max_simulations);
      player.search.considered = std::clamp(*options.playouts / 4, 2, 16);
      player.search.noise = SearchOptions::noise;
      player.noisy_moves = std::max(12, options.size.points() / 10);
    }
    runner.removes_dead_stones = player.evaluator.network() != nullptr;
    runner.players.front().kind = std::move(player);
  } else {
    runner.make = [&job](const PlayerOptions&, int, Progress& progress) {
      return std::make_unique<ByPlayout>(job, progress);
    };
  }
  return runner;
}

void replay_to(Game& game, const Game& whole, int moves) {
  while (std::ssize(game.moves()) < moves)
    static_cast<void>(game.play(whole.moves()[game.moves().size()]));
}

}  // namespace hoshi::detail::selfplay
