#include "play/runner.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <list>
#include <mutex>

#include "os/threads.hpp"

namespace hoshi::detail::play {
namespace {

Network judge_of(const RunnerOptions& options) {
  if (options.judge) return *options.judge;
  const Network first = network_of(options.players.front());
  const bool is_shared = std::ranges::all_of(options.players, [&](const PlayerOptions& player) {
    return network_of(player).name() == first.name();
  });
  return is_shared ? first : Network();
}

/// What the threads of a run share.
struct Run {
  const RunnerOptions& options;
  Schedule& schedule;
  Network judge;
  std::mutex taking_games;
};

/// The games and the players of one thread.
class GamePool {
 public:
  GamePool(Run& run, const Resources& resources)
      : run_(run), options_(run.options), resources_(resources) {
    for (PlayerOptions player : options_.players) {
      if (auto* const search = std::get_if<SearchPlayer>(&player.kind))
        search->search.seed = options_.seed;
      players_.push_back(options_.make(player, resources));
    }
  }

  void play() {
    for (take_games(); games() > 0; take_games()) {
      begin_games();
      for (int player = 0; player < std::ssize(players_); ++player) ask(player);
      collect();
    }
    for (std::future<void>& finished : finishing_) finished.get();
  }

 private:
  bool is_batched() const { return resources_.calls != nullptr; }
  bool uses_background() const { return is_batched() && options_.finishes_in_background; }
  std::size_t games() const { return playing_.size() + waiting_.size(); }

  ByColor<Player*> players_of(const RefereedGame& game) const {
    return {players_[game.pairing.players.black].get(), players_[game.pairing.players.white].get()};
  }

  std::optional<Judges> judges(const ByColor<Player*>& players) const {
    if (!options_.removes_dead_stones) return std::nullopt;
    return Judges{players, run_.judge};
  }

  std::size_t capacity() const {
    if (!is_batched()) return games() == 0 ? options_.games_together : 0;
    std::size_t wanted = 0;
    for (const auto& player : players_) wanted += player->wanted_turns();
    return std::min(wanted, options_.pool_size);
  }

  void take_games() {
    const std::size_t wanted = capacity();
    if (!has_more_ || games() >= wanted) return;
    const std::scoped_lock lock(run_.taking_games);
    while (has_more_ && games() < wanted) {
      resources_.progress.poll_or_throw();
      std::optional<Pairing> pairing = run_.schedule.next();
      has_more_ = pairing.has_value();
      if (pairing) waiting_.emplace_back(*std::move(pairing));
    }
  }

  /// Begins the waiting games whose players have room.
  void begin_games() {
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
      RefereedGame& game = *asked_[i];
      if (choice.is_pending) continue;
      if (resigns(turns_[i], choice, options_.players[player].resign_below)) {
        if (game.pairing.may_resign) choice.move.reset();
        if (!game.pairing.may_resign && !game.would_resign) game.would_resign = turns_[i].color;
      }
      advance(game, [&] { play_choice(game, choice); });
      if (options_.keeps_analyses && choice.analysis && choice.move)
        game.analyses.push_back(*std::move(choice.analysis));
    }
  }

  /// Takes one step in a game, and frees its players if the game has ended.
  template <class Step>
  void advance(RefereedGame& game, Step step) {
    const ByColor<Player*> players = players_of(game);
    try {
      step();
      end_if_due(game);
      if (!uses_background()) count_if_due(game, judges(players));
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

  /// Takes the games that have ended out of the pool, and hands them over.
  void collect() {
    playing_.remove_if([&](RefereedGame& game) {
      if (!game.end) return false;
      ended_.push_back(std::move(game));
      return true;
    });
    if (ended_.empty() || (!is_batched() && games() > 0)) return;
    if (uses_background()) {
      for (RefereedGame& game : ended_) finish_in_background(std::move(game));
    } else {
      run_.schedule.finish(ended_);
    }
    ended_.clear();
  }

  void finish_in_background(RefereedGame ended) {
    for (; std::ssize(finishing_) >= resources_.threads; finishing_.pop_front())
      finishing_.front().get();
    finishing_.push_back(std::async(std::launch::async, [this, game = std::move(ended)]() mutable {
      count_if_due(game, judges({}));
      run_.schedule.finish({&game, 1});
    }));
  }

  Run& run_;
  const RunnerOptions& options_;
  Resources resources_;
  std::vector<std::unique_ptr<Player>> players_;
  bool has_more_ = true;
  std::list<RefereedGame> waiting_;
  std::list<RefereedGame> playing_;
  std::vector<RefereedGame> ended_;
  // These keep their memory from one move to the next.
  std::vector<RefereedGame*> asked_;
  std::vector<Turn> turns_;
  std::vector<Choice> choices_;
  std::deque<std::future<void>> finishing_;  // It is last, as its destructor waits for their work.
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
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (const Stopped&) {
      return;  // Another thread may have an error to pass on.
    } catch (const BadResult& failure) {
      progress.stop();
      std::call_once(first_failure, [&] { result = Error{failure.what(), failure.kind()}; });
    } catch (...) {
      progress.stop();
      throw;
    }
  };
  Run run{options, schedule, judge_of(options)};
  if (is_batched) {
    os::CallQueue calls;
    const Resources resources{options.threads, progress, &calls};
    guarded([&] { calls.serve([&] { GamePool(run, resources).play(); }, progress); });
  } else {
    os::run_workers(pools, [&](int) { guarded([&] { GamePool(run, {1, progress}).play(); }); });
  }
  return result;
}

}  // namespace hoshi::detail::play
