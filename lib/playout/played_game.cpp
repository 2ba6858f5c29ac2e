#include "playout/played_game.hpp"

#include "board/kernel_bridge.hpp"
#include "playout/scorer.hpp"
#include "playout/start_from_record.hpp"
#include "reference/area.hpp"
#include "reference/playout.hpp"

namespace hoshi::detail::playout {
namespace {

/// Marks the id of a job that is to be verified. Game numbers stay below it.
constexpr std::uint64_t verified_bit = std::uint64_t{1} << 63;

reference::Game reference_start(const PlayoutConfig& config, std::uint64_t number) {
  if (config.from_record() != nullptr) return config.from_record()->reference();
  const PlayoutOptions& options = config.options();
  const board::StartPosition start = config.start(number);
  return {reference::Grid(options.size, start.stones), start.to_move, options.rules.ko,
          options.rules.suicide};
}

void add_prisoners(ByColor<int> more, PlayedGame& game) {
  game.prisoners.black += more.black;
  game.prisoners.white += more.white;
}

}  // namespace

PlayedGame play_on_reference(const PlayoutConfig& config, std::uint64_t number) {
  const PlayoutOptions& options = config.options();
  reference::Game game = reference_start(config, number);

  PlayedGame played{.number = number, .moves = reference::play_out(game, config.key(number))};
  played.move_count = static_cast<int>(played.moves.size());
  played.capped = !game.is_over();
  played.stones = game.now().grid.stones();
  played.prisoners = game.now().prisoners;
  if (config.from_record() != nullptr)
    add_prisoners(config.from_record()->earlier_prisoners(), played);
  played.area.owned = reference::area(game.now().grid);
  played.area.lead = played.area.owned.black.size() - played.area.owned.white.size();
  played.lead = lead_on_reference(options, played);
  played.to_verify = config.is_verified(number);
  return played;
}

kernels::Settings kernel_settings(const PlayoutConfig& config) {
  const PlayoutOptions& options = config.options();
  return {.shape = board::to_kernel(options.size),
          .ko = board::to_kernel(options.rules.ko),
          .multi_stone_suicide = options.rules.suicide != SuicideRule::forbidden,
          .moves_wanted = options.verify != Verify::none || options.on_game};
}

void prepare_job(const PlayoutConfig& config, std::uint64_t number, kernels::Job& job) {
  job.key = config.key(number);
  const bool to_verify = config.is_verified(number);
  job.id = number | (to_verify ? verified_bit : 0);
  job.moves_wanted = to_verify || config.options().on_game;
  if (config.from_record() != nullptr) {
    job.start = config.from_record()->start();
    return;
  }
  const board::StartPosition start = config.start(number);
  job.start.stones = board::to_kernel(start.stones);
  job.start.to_move = board::to_kernel(start.to_move);
  job.start.ko = kernels::no_point;
  job.start.last_move = kernels::no_point;
  job.start.passes = 0;
  job.start.history = nullptr;
  job.start.ever_occupied = nullptr;
}

void read_outcome(const PlayoutConfig& config, const kernels::Outcome& outcome, PlayedGame& game) {
  game.number = outcome.job->id & ~verified_bit;
  game.move_count = outcome.move_count;
  game.capped = outcome.capped;
  game.stones = board::from_kernel(*outcome.stones);
  game.prisoners = {outcome.prisoners[kernels::black], outcome.prisoners[kernels::white]};
  if (config.from_record() != nullptr) add_prisoners(config.from_record()->prisoners(), game);
  game.area.owned = board::from_kernel(outcome.area->owned);
  game.area.lead = outcome.area->lead;
  game.to_verify = (outcome.job->id & verified_bit) != 0;

  game.moves.clear();
  Color mover = board::from_kernel(outcome.job->start.to_move);
  for (int i = 0; outcome.moves != nullptr && i < outcome.move_count; ++i) {
    game.moves.push_back({mover, board::from_kernel(outcome.moves[i])});
    mover = opponent(mover);
  }
}

}  // namespace hoshi::detail::playout
