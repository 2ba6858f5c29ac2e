// Checks that a plug-in's playouts are legal, uniform and reproducible.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/random.hpp"
#include "harness/cases/shared_work.hpp"
#include "harness/plugin/batches.hpp"
#include "harness/plugin/checks.hpp"
#include "harness/plugin/uniformity.hpp"
#include "hoshi/area.hpp"
#include "reference/area.hpp"
#include "reference/playout.hpp"

namespace hoshi::bench {
namespace {

/// Games go to the reference and to the test of uniformity until their boards have this many
/// points.
constexpr std::size_t sampled_points = 60'000;

struct LoggedGame {
  MoveSequence line;
  int lead = 0;
  bool is_capped = false;
};

Result<LoggedGame> logged_game(const PlayoutBatch& batch, std::size_t index) {
  const int length = batch.lengths[index];
  if (length < 0 || length > batch.cap()) {
    return Error{
        fmt::format("game {} has a length of {}, outside 0 to {}", index, length, batch.cap())};
  }
  LoggedGame game{{.size = batch.size}, batch.leads[index], length == batch.cap()};
  Color mover = Color::black;
  for (const int move : batch.moves.subspan(index * batch.cap(), length)) {
    if (move < HOSHI_PASS || move >= batch.size.points()) {
      return Error{fmt::format("move {} of game {} is {}, which is neither a point nor a pass",
                               game.line.moves.size() + 1, index, move)};
    }
    game.line.moves.push_back(move == HOSHI_PASS ? Move::pass(mover)
                                                 : Move{mover, batch.size.point(move)});
    mover = opponent(mover);
  }
  return game;
}

/// A check on the fast board, which picks out the games that the reference should see.
bool is_right_on_fast_board(const LoggedGame& logged, KoRule ko) {
  Game game(logged.line.size, {.ko = ko});
  for (const Move& move : logged.line.moves) {
    const bool keeps_policy =
        move.point ? !game.board().is_eye(move.color, *move.point) : playable_points(game).empty();
    if (game.is_over() || !keeps_policy || game.play(move) != Verdict::legal) return false;
  }
  return (game.is_over() || logged.is_capped) && count_area(game.board()).lead == logged.lead;
}

std::optional<std::string> violation_by(const Move& move, const reference::Game& game) {
  if (game.is_over()) return "comes after two passes";
  const reference::Grid& grid = game.now().grid;
  if (move.point) {
    const Verdict verdict = game.check(move);
    if (verdict != Verdict::legal) return fmt::format("is illegal: {}", name(verdict));
    if (reference::is_eye(grid, *move.point, move.color)) return "fills the mover's own eye";
    return std::nullopt;
  }
  for (const Point point : PointSet::all(grid.size())) {
    if (!violation_by({move.color, point}, game)) {
      return fmt::format("comes while {} can be played", to_string(point, grid.size()));
    }
  }
  return std::nullopt;
}

/// Judges a game on the reference. The record of a fault ends with the wrong move.
std::optional<PluginFault> fault_in_game(LoggedGame logged, KoRule ko) {
  MoveSequence& line = logged.line;
  const auto fault = [&](const std::string& text) { return fault_in(line, ko, "playouts", text); };
  reference::Game game(reference::Grid(line.size), Color::black, ko, SuicideRule::forbidden);
  for (std::size_t index = 0; index < line.moves.size(); ++index) {
    const Move move = line.moves[index];
    if (const auto violation = violation_by(move, game)) {
      line.moves.resize(index + 1);
      return fault(
          fmt::format("move {} ({}) {}", index + 1, to_string(move, line.size), *violation));
    }
    game.play(move);
  }
  if (!game.is_over() && !logged.is_capped)
    return fault("a game ends before two passes or the cap");
  const ByColor<PointSet> owned = reference::area(game.now().grid);
  const int lead = owned.black.size() - owned.white.size();
  if (lead == logged.lead) return std::nullopt;
  return fault(fmt::format("it ends a game with a lead of {} for Black, and the area count is {}",
                           logged.lead, lead));
}

PluginFault fault_of_batch(BoardSize size, const std::string& description) {
  return {"playouts", fmt::format("on {}, {}", to_string(size), description)};
}

std::optional<PluginFault> check_games(const PlayoutBatch& batch, KoRule ko) {
  const std::size_t count = batch.lengths.size();
  // Odd, so that the sample comes from every lane.
  const std::size_t stride = count * batch.size.points() / sampled_points | 1;
  UniformityTest uniformity;
  std::unordered_set<std::uint64_t> distinct;
  for (std::size_t index = 0; index < count; ++index) {
    const Result<LoggedGame> game = logged_game(batch, index);
    if (!game) return fault_of_batch(batch.size, game.error().message);
    const bool is_sampled = index % stride == 0;
    if (is_sampled || !is_right_on_fast_board(*game, ko)) {
      if (auto fault = fault_in_game(*game, ko)) return fault;
    }
    if (is_sampled) uniformity.add_game(batch.size, ko, game->line.moves);
    std::uint64_t hash = 0;
    for (const int move : batch.moves.subspan(index * batch.cap(), batch.lengths[index])) {
      hash = detail::mix(hash + move + 2);
    }
    distinct.insert(hash);
  }
  // A small generator may start two games alike now and then.
  if (distinct.size() < count - count / 100) {
    return fault_of_batch(batch.size,
                          fmt::format("its {} games are copies of {}", count, distinct.size()));
  }
  const std::optional<std::string> bias = uniformity.bias();
  return bias ? std::optional(fault_of_batch(batch.size, *bias)) : std::nullopt;
}

/// Any bias that changes the amount of work shows here, whatever its cause.
std::optional<PluginFault> check_lengths(const PlayoutBatch& batch, KoRule ko, std::uint64_t seed) {
  const PlayoutReport ours = *playout(playout_batch(batch.size, ko, seed));
  const auto count = static_cast<double>(batch.lengths.size());
  double mean = 0;
  double mean_square = 0;
  for (const double length : batch.lengths) {
    mean += length / count;
    mean_square += length * length / count;
  }
  const double variance =
      (mean_square - mean * mean) * (1 / count + 1 / static_cast<double>(ours.games));
  if (std::abs(mean - ours.mean_moves) <= max_z_score * std::sqrt(variance)) return std::nullopt;
  return fault_of_batch(
      batch.size, fmt::format("its draw is not uniform: its games have {:.1f} moves on average, "
                              "and uniform ones {:.1f}",
                              mean, ours.mean_moves));
}

}  // namespace

std::size_t playout_count(const KernelPlugin& plugin, const Inputs& inputs) {
  constexpr std::size_t growth = 4;
  const Seconds duration = std::min(Seconds(1), plugin.timeout() / growth);
  const std::size_t most = playout_batch(inputs.size(), plugin.features().ko).games;
  const SharedArray<Sample> sample(1);
  std::size_t count = 128;
  for (; count < most; count *= growth) {
    const PlayoutBatch batch(inputs.size(), count, PlayoutBatch::Log::none);
    const Result<void> ran = plugin.call([&](const hoshi_kernel& kernel) {
      sample[0] = timed(count, [&] { batch.run(kernel, inputs.seed()); });
    });
    const auto next = static_cast<double>(std::min(count * growth, most));
    if (!ran || next / sample[0].rate() > duration.count()) break;
  }
  return std::min(count, most);
}

std::optional<PluginFault> check_playouts(const KernelPlugin& plugin, const Inputs& inputs,
                                          std::size_t count) {
  const BoardSize size = inputs.size();
  const PlayoutBatch logged(size, count, PlayoutBatch::Log::moves);
  const PlayoutBatch unlogged(size, count, PlayoutBatch::Log::none);
  for (const PlayoutBatch* const batch : {&logged, &unlogged}) {
    const Result<void> ran =
        plugin.call([&](const hoshi_kernel& kernel) { batch->run(kernel, inputs.seed()); });
    if (!ran) {
      return fault_of_batch(size, fmt::format("given {} games and the seed {}, it {}", count,
                                              inputs.seed(), ran.error().message));
    }
  }
  if (auto fault = check_games(logged, plugin.features().ko)) return fault;
  if (!std::ranges::equal(logged.lengths, unlogged.lengths) ||
      !std::ranges::equal(logged.leads, unlogged.leads)) {
    return fault_of_batch(size, "the same seed gives other games when `moves` is null");
  }
  return check_lengths(logged, plugin.features().ko, inputs.seed());
}

}  // namespace hoshi::bench
