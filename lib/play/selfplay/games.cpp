#include "play/selfplay/games.hpp"

#include <algorithm>
#include <map>

#include "play/selfplay/options.hpp"

namespace hoshi::detail::selfplay {
namespace {

constexpr std::size_t most_games_together = 32;

/// Plays the games of playout(). The kernel plays those that begin together in one call.
class ByPlayout final : public play::Player {
 public:
  explicit ByPlayout(const SelfplayJob& job) : job_(job) {}

  void choose(std::span<const play::Turn> turns, std::span<play::Choice> choices) override {
    for (std::size_t i = 0; i < turns.size(); ++i) {
      const std::vector<Move>& line = lines_.at(turns[i].number);
      if (line.empty()) play_from(turns[i].number);
      choices[i].move = line.at(turns[i].played);
    }
  }

  std::string join(const play::Pairing& pairing, Color) override {
    lines_.try_emplace(pairing.number);
    return {};
  }

  void leave(std::uint64_t number, bool) override { lines_.erase(number); }

 private:
  /// Fills in the line of game `first`, and those of the next games that have the same setup.
  void play_from(std::uint64_t first) {
    const playout::PlayoutConfig& config = job_.playouts(first);
    PlayoutOptions options = config.options();
    options.first_game = first;
    const std::size_t records = job_.options().from.size();
    if (records > 0) options.from = job_.pairing(first).start;
    const auto is_wanted = [&](std::uint64_t number) {
      return lines_.contains(number) && &job_.playouts(number) == &config &&
             (records == 0 || number % records == first % records);
    };
    options.games = most_games_together;
    while (!is_wanted(first + options.games - 1)) --options.games;
    options.on_game = [&](std::uint64_t number, const Record& record) {
      const std::ptrdiff_t given = options.from ? std::ssize(options.from->moves) : 0;
      if (is_wanted(number))
        lines_[number].assign(record.moves.begin() + given, record.moves.end());
    };
    hoshi::playout(options).value();
  }

  const SelfplayJob& job_;
  std::map<std::uint64_t, std::vector<Move>> lines_;  // By game number.
};

/// Enough games to fill the lanes of the kernels, but few where their labels take long.
std::size_t playout_games_together(const SelfplayOptions& options) {
  constexpr std::uint64_t enough_playouts = 32'768;
  constexpr int playouts_per_evaluation = 32;
  const std::uint64_t each =
      options.label_by_network ? playouts_per_evaluation : std::max(1, options.label_playouts);
  return std::clamp<std::uint64_t>(enough_playouts / (each * typical_positions(options)), 1,
                                   most_games_together);
}

SearchPlayer search_player(const SelfplayOptions& options) {
  SearchPlayer player{.full_share = options.full_share,
                      .fast_simulations = options.fast_simulations.value_or(1)};
  if (options.evaluator) {
    player.evaluator = options.evaluator;
    player.search = {.layout = options.layout,
                     .simulations = *options.simulations,
                     .considered = *options.considered,
                     .batch_size = options.batch_size};
  } else {
    // These games are to be good ones rather than to explore, so only the opening is noisy.
    player.evaluator = options.network;
    player.search = gumbel_options(*options.playouts);
    player.noisy_moves = 12;
    player.noisy_share = 0.1;
  }
  // The built-in network's lead varies by three points among orientations. That would drown the
  // differences between moves, and make its policy targets worse.
  player.search.random_orientation =
      options.evaluator || options.network.name() != Network().name();
  return player;
}

}  // namespace

play::RunnerOptions runner_options(const SelfplayJob& job) {
  const SelfplayOptions& options = job.options();
  const bool searches = !playout_policy(*options.policy);
  play::RunnerOptions runner{.players = {{.name = "hoshi " + std::string(name(*options.policy)),
                                          .resign_below = options.resign}},
                             .seed = options.seed,
                             .threads = options.threads,
                             .games_together = searches ? 1 : playout_games_together(options),
                             .finishes_in_background = true,
                             .removes_dead_stones = searches,
                             .judge = options.network,
                             .keeps_analyses = true};
  if (searches) {
    runner.players.front().kind = search_player(options);
  } else {
    runner.make = [&job](const PlayerOptions&, const play::Resources&) {
      return std::make_unique<ByPlayout>(job);
    };
  }
  return runner;
}

}  // namespace hoshi::detail::selfplay
