#include "play/selfplay/players.hpp"

#include <numeric>
#include <span>
#include <utility>

#include "core/random.hpp"
#include "hoshi/search.hpp"
#include "play/selfplay/options.hpp"

namespace hoshi::detail::selfplay {
namespace {

using RandomStream = SelfplayJob::RandomStream;

bool has_ended(const PlayedGame& played) {
  return played.game.is_over() ||
         std::ssize(played.own_moves()) >= max_moves(played.game.board().size());
}

float for_black(double value, Color mover) {
  return static_cast<float>(mover == Color::black ? value : -value);
}

void play(Game& game, const Move& move) {
  if (game.play(move) != Verdict::legal) {
    throw BadResult({"self-play chose the illegal move " + to_string(move, game.board().size()) +
                     ": report this bug"});
  }
}

void play_at_random(const SelfplayJob& job, std::span<PlayedGame> played_games,
                    ProgressMonitor& monitor) {
  PlayoutOptions options = job.playouts().options();
  const std::uint64_t first = played_games.front().facts.number;
  options.on_game = [&](std::uint64_t number, const Record& record) {
    monitor.poll();
    const std::size_t given = options.from ? options.from->moves.size() : 0;
    for (const Move& move : std::span(record.moves).subspan(given))
      play(played_games[number - first].game, move);
  };
  options.games = job.options().from.empty() ? played_games.size() : 1;
  for (std::size_t done = 0; done < played_games.size(); done += options.games) {
    options.first_game = first + done;
    if (!job.options().from.empty()) options.from = job.start_record(options.first_game);
    hoshi::playout(options).value();
  }
}

/// A stone in proportion to its visits. There is one with a visit.
Point draw_by_visits(BoardSize size, std::span<const int> visits, std::uint64_t key) {
  auto rank = static_cast<int>(
      Random(key).below(std::accumulate(visits.begin(), visits.begin() + size.points(), 0)));
  int index = 0;
  for (; rank >= visits[index]; ++index) rank -= visits[index];
  return size.point(index);
}

void play_by_mcts(const SelfplayJob& job, PlayedGame& played, ProgressMonitor& monitor) {
  auto& [facts, game, first_move, policies, values] = played;
  const BoardSize size = job.options().size;
  const std::size_t drawn_moves = size.points() / 10;  // They make the openings differ.
  SearchOptions options{.komi = facts.komi,
                        .handicap = facts.handicap,
                        .playouts = *job.options().playouts,
                        .capture_dead = true};
  options.on_progress = [&](auto playouts, auto) {
    if (playouts % 256 == 1) monitor.poll();
    return true;
  };
  while (!has_ended(played)) {
    const std::size_t moves = played.own_moves().size();
    options.seed = job.key(facts.number, RandomStream::search, moves);
    SearchResult found = *hoshi::search(game, options);
    if (moves < drawn_moves && !found.move.is_pass()) {
      found.move.point =
          draw_by_visits(size, found.visits, job.key(facts.number, RandomStream::sampling, moves));
    }
    std::vector<float>& policy = policies.emplace_back(found.visits.begin(), found.visits.end());
    for (float& share : policy) share /= static_cast<float>(found.playouts);
    values.push_back(for_black(2 * found.win_rate - 1, game.to_move()));
    play(game, found.move);
  }
}

std::vector<float> in_reading_order(std::span<const float> policy, Layout layout, BoardSize size) {
  std::vector<float> ordered(policy.begin(), policy.end());
  for (int index = 0; index < size.points(); ++index) {
    ordered[index] = policy[action_of(layout, size, size.point(index))];
  }
  return ordered;
}

void play_by_gumbel(const SelfplayJob& job, std::span<PlayedGame> played_games,
                    ProgressMonitor& monitor) {
  const SelfplayOptions& options = job.options();
  const Evaluator evaluator = [&](Leaves leaves) {
    monitor.poll();
    return options.evaluator(std::move(leaves));
  };
  std::vector<GumbelRoot> roots;
  for (const PlayedGame& played : played_games) {
    roots.push_back({&played.game, played.facts.number, played.facts.komi, played.facts.handicap});
  }
  const auto game_of = [&](const GumbelRoot& root) -> PlayedGame& {
    return played_games[root.number - played_games.front().facts.number];
  };
  while (!roots.empty()) {
    const auto choices = gumbel_search(roots, evaluator, job.gumbel_options());
    if (!choices) monitor.fail(choices.error());
    for (std::size_t i = 0; i < roots.size(); ++i) {
      PlayedGame& played = game_of(roots[i]);
      const GumbelChoice& choice = (*choices)[i];
      played.policies.push_back(in_reading_order(choice.policy, options.layout, options.size));
      played.values.push_back(for_black(choice.value, choice.move.color));
      play(played.game, choice.move);
    }
    std::erase_if(roots, [&](const GumbelRoot& root) { return has_ended(game_of(root)); });
  }
}

}  // namespace

std::vector<PlayedGame> play_games(const SelfplayJob& job, dataset::GameRange games,
                                   ProgressMonitor& monitor) {
  std::vector<PlayedGame> played_games;
  played_games.reserve(games.count);
  for (std::uint64_t number = games.first; number < games.first + games.count; ++number) {
    PlayedGame& played =
        played_games.emplace_back(PlayedGame{job.facts(number), job.start(number)});
    played.first_move = static_cast<int>(played.game.moves().size());
  }
  switch (*job.options().policy) {
    case SelfplayPolicy::random: play_at_random(job, played_games, monitor); break;
    case SelfplayPolicy::mcts:
      for (PlayedGame& played : played_games) play_by_mcts(job, played, monitor);
      break;
    case SelfplayPolicy::gumbel: play_by_gumbel(job, played_games, monitor); break;
  }
  return played_games;
}

void replay_to(Game& game, const Game& whole, int moves) {
  while (std::ssize(game.moves()) < moves) play(game, whole.moves()[game.moves().size()]);
}

}  // namespace hoshi::detail::selfplay
