#include "hoshi/batch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "batch/batch_node.hpp"
#include "batch/katago_inputs.hpp"
#include "batch/kernel_layout.hpp"
#include "board/game_setup.hpp"
#include "board/kernel_bridge.hpp"
#include "board/zobrist.hpp"
#include "core/lengths.hpp"

namespace hoshi {
namespace {

using detail::check_length;
using detail::batch::BatchNode;
using detail::board::from_kernel;

constexpr std::size_t max_batch_size = 1 << 24;

Error in_game(std::size_t index, const Error& error) {
  return {fmt::format("game {} of the batch: {}", index, error.message), error.kind};
}

template <class T>
const T& for_game(std::span<const T> values, std::size_t index) {
  return values[values.size() == 1 ? 0 : index];
}

/// Returns the kernels for a batch, whose back end has been checked.
BatchNode::Kernels kernels_for(const GameBatch& batch, Backend backend,
                               Layout layout = Layout::hoshi) {
  return {**detail::batch::stepping_kernels(backend),
          detail::batch::step_settings(batch.board_size(), batch.rules(), layout), batch.rules()};
}

std::vector<const kernels::TreePosition*> positions_of(const GameBatch& batch) {
  std::vector<const kernels::TreePosition*> positions(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) positions[i] = &batch.detail_node(i).position();
  return positions;
}

Error illegal_action(const GameBatch& batch, std::size_t index, std::int64_t action, Point point) {
  const Move move{batch.to_move(index), point};
  return in_game(
      index, {fmt::format("action {} ({}) is illegal: {}; choose from the mask", action,
                          to_string(move, batch.board_size()), name(batch.game(index).check(move))),
              ErrorKind::illegal_move});
}

}  // namespace

GameBatch GameBatch::without_games() const { return GameBatch(board_size_, rules_, backend_); }

/// The first game decides the size and the rules, and the others must agree.
Result<void> GameBatch::require_settings(BoardSize size, const Rules& rules, std::size_t index) {
  if (index == 0) {
    board_size_ = size;
    rules_ = rules;
  }
  if (size != board_size_) {
    return in_game(index, {fmt::format("it is {} and game 0 is {}: make a batch for each size",
                                       to_string(size), to_string(board_size_))});
  }
  if (rules != rules_)
    return in_game(index, {"its rules are not those of game 0: give all the same `rules`"});
  return {};
}

Result<GameBatch> GameBatch::empty(std::size_t count, const BatchOptions& options) {
  if (count > max_batch_size) {
    return Error{fmt::format("invalid `count` {}: use 0 to {}", count, max_batch_size),
                 ErrorKind::limit_exceeded};
  }
  const auto setup = detail::board::GameSetup::create(Setup::of(options));
  if (!setup) return setup.error();
  GameBatch batch(options.size, options.rules);
  const BatchNode::Kernels kernels = kernels_for(batch, batch.backend_);
  const std::size_t period =
      options.placement == Placement::free ? count : setup->handicaps().size();
  batch.games_.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (i >= period) {
      batch.games_.push_back(batch.games_[i - period]);
      continue;
    }
    const auto [stones, to_move] = setup->start(i, detail::key_of(options.seed, i));
    batch.games_.push_back({*BatchNode::of_stones(kernels, options.size, stones, to_move),
                            options.komi, setup->handicap_of(i).handicap});
  }
  return batch;
}

Result<GameBatch> GameBatch::from_boards(BoardSize size, std::span<const Stones> stones,
                                         std::span<const Color> to_move, const Rules& rules) {
  if (const auto fits = check_length("to_move", to_move.size(), stones.size(), true); !fits)
    return fits.error();
  GameBatch batch(size, rules);
  const BatchNode::Kernels kernels = kernels_for(batch, batch.backend_);
  for (std::size_t i = 0; i < stones.size(); ++i) {
    Result<BatchNode::Pointer> node =
        BatchNode::of_stones(kernels, size, stones[i], for_game(to_move, i));
    if (!node) return in_game(i, node.error());
    batch.games_.push_back({*std::move(node)});
  }
  return batch;
}

Result<GameBatch> GameBatch::from_games(std::span<const Game> games) {
  GameBatch batch;
  for (const Game& game : games) {
    const auto agrees = batch.require_settings(game.board().size(), game.rules(), batch.size());
    if (!agrees) return agrees.error();
    batch.games_.push_back({std::make_shared<BatchNode>(kernels_for(batch, batch.backend_), game)});
  }
  return batch;
}

Result<GameBatch> GameBatch::from_records(std::span<const Record> records,
                                          const std::optional<Rules>& rules) {
  GameBatch batch;
  for (const Record& record : records) {
    const Result<Game> game = replay(record, rules.value_or(record.rules.value_or(Rules())));
    if (!game) return in_game(batch.size(), game.error());
    const auto agrees = batch.require_settings(record.size, game->rules(), batch.size());
    if (!agrees) return agrees.error();
    batch.games_.push_back(
        {std::make_shared<BatchNode>(kernels_for(batch, batch.backend_), *game, &record),
         record.komi});
  }
  std::vector<int> handicaps;
  handicaps.reserve(records.size());
  for (const Record& record : records) handicaps.push_back(record.handicap);
  return batch.with_handicaps(handicaps);
}

Result<GameBatch> GameBatch::concatenate(std::span<const GameBatch> batches) {
  GameBatch whole = batches.empty() ? GameBatch() : batches.front().without_games();
  for (const GameBatch& part : batches) {
    if (part.size() == 0) continue;
    const auto agrees = whole.require_settings(part.board_size_, part.rules_, whole.size());
    if (!agrees) return agrees.error();
    whole.games_.insert(whole.games_.end(), part.games_.begin(), part.games_.end());
  }
  return whole;
}

Result<GameBatch> GameBatch::with_komi(std::span<const Komi> komi) const {
  if (const auto fits = check_length("komi", komi.size(), size(), true); !fits) return fits.error();
  GameBatch batch = *this;
  for (std::size_t i = 0; i < size(); ++i) batch.games_[i].komi = for_game(komi, i);
  return batch;
}

Result<GameBatch> GameBatch::with_handicaps(std::span<const int> handicaps) const {
  if (const auto fits = check_length("handicap", handicaps.size(), size(), true); !fits)
    return fits.error();
  GameBatch batch = *this;
  for (std::size_t i = 0; i < size(); ++i) {
    const int stones = batch.games_[i].handicap = for_game(handicaps, i);
    if (stones < 0 || stones > board_size_.points()) {
      return in_game(
          i, {fmt::format("invalid handicap {}: use 0 to {}", stones, board_size_.points())});
    }
  }
  return batch;
}

Result<GameBatch> GameBatch::with_backend(Backend backend) const {
  if (const auto table = detail::batch::stepping_kernels(backend); !table) return table.error();
  GameBatch batch = *this;
  batch.backend_ = backend;
  return batch;
}

Result<GameBatch> GameBatch::gather(std::span<const std::int64_t> indices) const {
  GameBatch batch = without_games();
  batch.games_.reserve(indices.size());
  for (const std::int64_t index : indices) {
    if (index < 0 || index >= std::ssize(games_)) {
      return Error{fmt::format("there is no game {} in a batch of {}: use an index from 0 to {}",
                               index, size(), std::ssize(games_) - 1)};
    }
    batch.games_.push_back(games_[index]);
  }
  return batch;
}

Result<GameBatch> GameBatch::play(std::span<const std::int64_t> actions, Layout layout) const {
  if (const auto fits = check_length("actions", actions.size(), size()); !fits) return fits.error();
  const BatchNode::Kernels kernels = kernels_for(*this, backend_);
  const int pass = board_size_.points();
  GameBatch batch = without_games();
  batch.games_.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) {
    const Entry& parent = games_[i];
    const std::int64_t action = actions[i];
    if (action < 0 || action > pass) {
      return in_game(i, {fmt::format("invalid action {}: use a point below {}, or {} to pass",
                                     action, pass, pass)});
    }
    const std::optional<Point> point = point_of(layout, board_size_, static_cast<int>(action));
    if (point && (parent.node->position().legal.row[point->row()] >> point->column() & 1) == 0) {
      return illegal_action(*this, i, action, *point);
    }
    batch.games_.push_back(
        {std::make_shared<BatchNode>(kernels, parent.node, point), parent.komi, parent.handicap});
  }
  return batch;
}

std::size_t GameBatch::observation_bytes(Layout layout) const {
  return detail::batch::observation_bytes(layout, board_size_);
}

Result<void> GameBatch::planes(Layout layout, std::span<std::byte> out) const {
  if (auto fits = check_length("planes", out.size(), size() * observation_bytes(layout)); !fits)
    return fits;
  if (layout == Layout::katago) {
    const std::size_t bytes = observation_bytes(layout);
    for (std::size_t i = 0; i < size(); ++i) {
      detail::batch::write_planes(detail::batch::katago_inputs(*this, i), board_size_,
                                  {reinterpret_cast<std::uint8_t*>(&out[i * bytes]), bytes});
    }
    return {};
  }
  const BatchNode::Kernels kernels = kernels_for(*this, backend_, layout);
  kernels.table.observe_positions(kernels.settings, positions_of(*this).data(), size(),
                                  detail::batch::observation_format(layout), out.data());
  return {};
}

Result<void> GameBatch::legal_mask(std::span<bool> out, Layout layout) const {
  if (auto fits = check_length("mask", out.size(), size() * (board_size_.points() + 1)); !fits)
    return fits;
  const BatchNode::Kernels kernels = kernels_for(*this, backend_, layout);
  kernels.table.mask_positions(kernels.settings, positions_of(*this).data(), size(),
                               reinterpret_cast<std::uint8_t*>(out.data()));
  return {};
}

Result<void> GameBatch::global_features(std::span<float> out) const {
  if (auto fits = check_length("global features", out.size(), size() * global_feature_count); !fits)
    return fits;
  for (std::size_t i = 0; i < size(); ++i)
    std::ranges::copy(detail::batch::katago_globals(*this, i), &out[i * global_feature_count]);
  return {};
}

Stones GameBatch::stones(std::size_t index) const {
  return from_kernel(detail_node(index).position().entry.stones);
}

Color GameBatch::to_move(std::size_t index) const { return detail_node(index).to_move(); }

bool GameBatch::is_over(std::size_t index) const { return detail_node(index).is_over(); }

int GameBatch::move_count(std::size_t index) const { return detail_node(index).move_count(); }

Komi GameBatch::komi(std::size_t index) const {
  return detail::board::HandicapSetup(rules_, handicap(index), games_.at(index).komi).komi;
}

int GameBatch::handicap(std::size_t index) const { return games_.at(index).handicap; }

Score GameBatch::score(std::size_t index) const {
  return *hoshi::score(detail_node(index).ending(board_size_),
                       {rules_, komi(index), handicap(index), backend_});
}

std::uint64_t GameBatch::hash(std::size_t index) const {
  const std::optional<Point> ko = from_kernel(detail_node(index).position().ko);
  return detail::board::hash_of(stones(index)) ^
         detail::board::hash_of_turn(board_size_, to_move(index), ko);
}

Game GameBatch::game(std::size_t index) const {
  return detail_node(index).game(board_size_, rules_);
}

Record GameBatch::record(std::size_t index) const {
  Record record = detail_node(index).record(board_size_, rules_);
  record.size = board_size_;
  record.rules = rules_;
  record.komi = komi(index);
  record.handicap = handicap(index);
  return record;
}

}  // namespace hoshi
