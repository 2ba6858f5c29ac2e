#include "play/runner.hpp"

#include <algorithm>
#include <list>
#include <mutex>

#include "os/threads.hpp"

namespace hoshi::detail::play {
namespace {

/// The games and the players of one thread.
class GamePool {
 public:
  GamePool(const RunnerOptions& options, int threads, Schedule& schedule, Progress& progress)
      : options_(options), schedule_(schedule), progress_(progress) {
    for (PlayerOptions player : options.players) {
      if (auto* const search = std::get_if<SearchPlayer>(&player.kind))
        search->search.seed = options.seed;
      players_.push_back(options.make(player, threads, progress));
    }
  }

  void run(std::size_t capacity) {
    for (fill(capacity); !playing_.empty() || !waiting_.empty(); fill(capacity)) {
      for (int player = 0; player < std::ssize(players_); ++player) ask(player);
      collect(options_.finished_together);
    }
    collect(1);
  }

 private:
  ByColor<Player*> players_of(const RefereedGame& game) const {
    return {players_[game.pairing.players.black].get(), players_[game.pairing.players.white].get()};
  }

  /// Takes new games from the schedule, and begins those whose players have room.
  void fill(std::size_t capacity) {
    while (has_more_ && playing_.size() + waiting_.size() < capacity) {
      progress_.poll_or_throw();
      std::optional<Pairing> pairing = schedule_.next();
      has_more_ = pairing.has_value();
      if (pairing) waiting_.emplace_back(*std::move(pairing));
    }
    for (auto next = waiting_.begin(); next != waiting_.end();) {
      const auto game = next++;
      const ByColor<Player*> players = players_of(*game);
      if (!players.black->has_room() || !players.white->has_room()) continue;
      playing_.splice(playing_.end(), waiting_, game);
      advance(*game, [&] {
        for (const Color color : {Color::black, Color::white}) {
          const std::string own_name = players[color]->join(game->pairing, color);
          if (game->names[color] = given_name(*game, color); game->names[color].empty())
            game->names[color] = own_name;
        }
      });
    }
  }

  /// Lets a player move in every game in which it is to move.
  void ask(int player) {
    asked_.clear();
    turns_.clear();
    for (RefereedGame& game : playing_) {
      if (game.end || game.pairing.players[game.game.to_move()] != player) continue;
      asked_.push_back(&game);
      turns_.push_back(game.turn());
    }
    if (turns_.empty()) return;
    choices_.assign(turns_.size(), {});
    players_[player]->choose(turns_, choices_);
    for (std::size_t i = 0; i < turns_.size(); ++i) {
      Choice& choice = choices_[i];
      if (resigns(turns_[i], choice, options_.players[player].resign_below)) choice.move.reset();
      advance(*asked_[i], [&] { play_choice(*asked_[i], choice); });
      if (options_.keeps_analyses && choice.analysis)
        asked_[i]->analyses.push_back(*std::move(choice.analysis));
    }
  }

  /// Takes one step in a game, and frees its players if the game has ended.
  template <class Step>
  void advance(RefereedGame& game, Step step) {
    const ByColor<Player*> players = players_of(game);
    try {
      step();
      end_if_due(game, options_.removes_dead_stones ? &players : nullptr);
    } catch (const Forfeit& forfeit) {
      const std::string& who = given_name(game, forfeit.loser);
      end_by_forfeit(game, forfeit, who.empty() ? name(forfeit.loser) : who);
    }
    if (!game.end) return;
    for (const Color color : {Color::black, Color::white}) {
      players[color]->leave(game.pairing.number,
                            game.end == GameEnd::forfeit && game.outcome.winner != color);
    }
  }

  const std::string& given_name(const RefereedGame& game, Color color) const {
    return options_.players[game.pairing.players[color]].name;
  }

  /// Takes the games that have ended out of the pool, and hands them over if there are enough.
  void collect(std::size_t enough) {
    playing_.remove_if([&](RefereedGame& game) {
      if (!game.end) return false;
      ended_.push_back(std::move(game));
      return true;
    });
    if (ended_.size() < enough) return;
    schedule_.finish(ended_);
    ended_.clear();
  }

  const RunnerOptions& options_;
  Schedule& schedule_;
  Progress& progress_;
  std::vector<std::unique_ptr<Player>> players_;
  bool has_more_ = true;
  std::list<RefereedGame> waiting_;
  std::list<RefereedGame> playing_;
  std::vector<RefereedGame> ended_;
  // These keep their memory from one move to the next.
  std::vector<RefereedGame*> asked_;
  std::vector<Turn> turns_;
  std::vector<Choice> choices_;
};

}  // namespace

Result<void> run_games(const RunnerOptions& options, Schedule& schedule, Progress& progress) {
  bool is_batched = false;
  int pools = options.threads;
  for (const PlayerOptions& player : options.players) {
    if (auto checked = check_player(player); !checked) return checked;
    if (const auto* const search = std::get_if<SearchPlayer>(&player.kind))
      is_batched |= search->evaluator.network() == nullptr;
    if (const auto* const program = std::get_if<ProgramPlayer>(&player.kind))
      pools = std::min(pools, program->copies);
  }

  Result<void> result;
  std::once_flag first_failure;
  os::run_workers(is_batched ? 1 : pools, [&](int) {
    try {
      GamePool(options, is_batched ? options.threads : 1, schedule, progress)
          .run(is_batched ? options.pool_size : 1);
    } catch (const Stopped&) {
      return;  // Another thread may have an error to pass on.
    } catch (const BadResult& failure) {
      progress.stop();
      std::call_once(first_failure, [&] { result = Error{failure.what(), failure.kind()}; });
    } catch (...) {
      progress.stop();
      throw;
    }
  });
  return result;
}

}  // namespace hoshi::detail::play
