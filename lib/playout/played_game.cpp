#include "playout/played_game.hpp"

#include <bit>

#include "batch/start_from_record.hpp"
#include "board/kernel_bridge.hpp"
#include "core/tactical_weights.hpp"
#include "playout/scorer.hpp"
#include "reference/tactical_policy.hpp"

namespace hoshi::detail::playout {
namespace {

/// Marks the id of a job that is to be verified. Game numbers stay below it.
constexpr std::uint64_t verified_bit = std::uint64_t{1} << 63;

kernels::Start kernel_start(const board::StartPosition& start) {
  return board::start_without_past(start.stones, start.to_move);
}

void add_prisoners(ByColor<int> more, FinishedPlayout& game) {
  game.prisoners.black += more.black;
  game.prisoners.white += more.white;
}

}  // namespace

int lead_of(const ByColor<PointSet>& points, BoardSize size) {
  int lead = 0;
  for (int row = 0; row < size.rows(); ++row) {
    // One population count serves both colours: White's points are the bits missing from 32.
    const std::uint32_t not_white = ~points.white.row(row);
    lead += std::popcount(std::uint64_t{points.black.row(row)} << 32 | not_white) - 32;
  }
  return lead;
}

void ReferencePlayer::set_up(std::uint64_t number) {
  if (const batch::StartFromRecord* const record = config_.from_record()) {
    if (!game_) game_ = record->replay_on_reference();
    for (; moves_added_ > 0; --moves_added_) game_->undo();
    return;
  }
  const PlayoutOptions& options = config_.options();
  const board::StartPosition start = config_.start(number);
  const reference::Game fresh(reference::Grid(options.size, start.stones), start.to_move,
                              {.ko = options.rules.ko, .suicide = options.rules.suicide});
  game_ = fresh;  // A copy, unlike a move, keeps the memory of the last game.
}

FinishedPlayout ReferencePlayer::play(std::uint64_t number) {
  set_up(number);
  const std::optional<PolicyWeights>& weights = config_.options().weights;
  const std::uint64_t key = config_.key(number);
  FinishedPlayout played{
      .number = number,
      .moves = weights ? reference::play_out_with(weights->detail_tables(), *game_, key)
                       : config_.stream().play_on_reference(*game_, key, 0)};
  played.move_count = moves_added_ = static_cast<int>(played.moves.size());
  played.capped = !game_->is_over();
  played.stones = game_->now().grid.stones();
  played.prisoners = game_->now().prisoners;
  if (config_.from_record() != nullptr)
    add_prisoners(config_.from_record()->earlier_prisoners(), played);
  score_on_reference(config_, played);
  played.to_verify = config_.first_verified_from(number) == number;
  return played;
}

kernels::Settings kernel_settings(const PlayoutConfig& config) {
  const PlayoutOptions& options = config.options();
  return {.shape = board::to_kernel(options.size),
          .ko = board::to_kernel(options.rules.ko),
          .multi_stone_suicide = options.rules.suicide != SuicideRule::forbidden,
          .moves_wanted = options.verify != Verify::none || options.on_game,
          .weights = options.policy != PlayoutPolicy::tactical ? nullptr
                     : options.weights                         ? &options.weights->detail_tables()
                                                               : &tactical_weights()};
}

JobWriter::JobWriter(const PlayoutConfig& config)
    : config_(config), next_verified_(config.first_verified_from(config.options().first_game)) {
  if (config.from_record() != nullptr) {
    starts_.push_back(config.from_record()->start());
  } else if (config.options().placement != Placement::free) {
    for (std::size_t game = 0; game < config.setup().handicaps().size(); ++game)
      starts_.push_back(kernel_start(config.start(game)));
  }
}

void JobWriter::write(std::uint64_t number, kernels::Job& job) {
  if (number > next_verified_) next_verified_ = config_.first_verified_from(number);
  const bool to_verify = number == next_verified_;
  if (starts_.empty()) {
    job.start = kernel_start(config_.start(number));
  } else {
    job.start = starts_[config_.setup().index_of(number)];
  }
  job.key = config_.key(number);
  job.id = number | (to_verify ? verified_bit : 0);
  job.moves_wanted = to_verify || config_.options().on_game;
}

std::uint64_t number_of(const kernels::Job& job) { return job.id & ~verified_bit; }

void read_outcome(const PlayoutConfig& config, const kernels::FinishedJob& outcome,
                  FinishedPlayout& game) {
  game.number = number_of(*outcome.job);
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
