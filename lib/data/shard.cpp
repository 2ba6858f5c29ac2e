#include "data/shard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "data/bit_planes.hpp"
#include "data/leela_text.hpp"
#include "data/seal.hpp"
#include "formats/containers.hpp"

namespace hoshi::detail {
namespace {

std::size_t packed_size(const Encoding& encoding) {
  return (element_count(encoding.layout, encoding.size) + 7) / 8;
}

/// In the order of an EncodedGame's pieces.
std::vector<NpyArray> empty_arrays(const Encoding& encoding, std::uint64_t positions) {
  const std::uint64_t points = encoding.size.points();
  return {{"planes", "|u1", {positions, packed_size(encoding)}},
          {"legal", "|b1", {positions, points + 1}},
          {"policy", "<f4", {positions, points + 1}},
          {"ownership", "<f4", {positions, points}},
          {"result", "<f4", {positions}},
          {"score", "<f4", {positions}},
          {"komi", "<f4", {positions}},
          {"handicap", "<i2", {positions}},
          {"game", "<i8", {positions}},
          {"move", "<i4", {positions}},
          {"to_move", "|u1", {positions}},
          {"symmetry", "|u1", {positions}}};
}

template <class T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class T>
Piece deflated(const std::vector<T>& values) {
  RowDeflater deflater;
  deflater.add(bytes_of(values));
  return std::move(deflater).finish();
}

/// From Black's side to the mover's. Zero and NaN get one spelling each.
float for_mover(float value, Color mover) {
  if (std::isnan(value)) return unknown;
  return (mover == Color::black ? value : -value) + 0.0F;
}

std::vector<const Piece*> pieces_of(std::span<const EncodedGame> games, std::size_t array) {
  std::vector<const Piece*> pieces;
  for (const EncodedGame& game : games) {
    for (const std::vector<Piece>& arrays : game.orientations) pieces.push_back(&arrays[array]);
  }
  return pieces;
}

}  // namespace

/// The rows of one game in one orientation.
class GameEncoder::Orientation {
 public:
  Orientation(const Encoding& encoding, int number)
      : encoding_(encoding),
        number_(number),
        packed_(packed_size(encoding)),
        mask_(encoding.size.points() + 1),
        policy_row_(mask_.size()) {
    const BoardSize size = encoding.size;
    for (int index = 0; index < size.points(); ++index) {
      places_.push_back(
          turned_action(action_of(encoding.layout, size, size.point(index)), number, size));
    }
    places_.push_back(size.points());
  }

  void add(const BitPlanes& planes, Color mover, const Targets& targets) {
    fill_policy(targets);
    if (encoding_.format == ShardFormat::leela_zero) {
      text_.clear();
      append_leela_text(text_, planes, mover, policy_row_, for_mover(targets.result, mover) > 0);
      planes_.add(text_);
      return;
    }
    planes.pack(packed_);
    planes_.add(bytes_of(packed_));
    planes.spread_mask(mask_);
    legal_.add(bytes_of(mask_));
    policy_.add(bytes_of(policy_row_));
    ownership_.add(bytes_of(ownership_row(targets.ownership, mover)));
  }

  std::vector<Piece> finish(const GameFacts& facts, const Numbers& numbers) && {
    std::vector<Piece> pieces;
    pieces.push_back(std::move(planes_).finish());
    if (encoding_.format == ShardFormat::leela_zero) return pieces;
    for (RowDeflater* const rows : {&legal_, &policy_, &ownership_}) {
      pieces.push_back(std::move(*rows).finish());
    }
    const std::size_t count = numbers.move.size();
    pieces.insert(pieces.end(),
                  {deflated(numbers.result), deflated(numbers.score), deflated(numbers.komi),
                   deflated(std::vector(count, static_cast<std::int16_t>(facts.handicap))),
                   deflated(std::vector(count, facts.number)), deflated(numbers.move),
                   deflated(numbers.to_move),
                   deflated(std::vector(count, static_cast<std::uint8_t>(number_)))});
    return pieces;
  }

 private:
  void fill_policy(const Targets& targets) {
    std::ranges::fill(policy_row_, 0);
    for (std::size_t index = 0; index < targets.policy.size(); ++index) {
      policy_row_[places_[index]] = targets.policy[index];
    }
    if (!targets.policy.empty()) return;
    policy_row_[targets.played ? places_[encoding_.size.index(*targets.played)] : places_.back()] =
        1;
  }

  /// Most games have one ownership for all their positions, so each mover's row is kept.
  const std::vector<float>& ownership_row(std::span<const float> given, Color mover) {
    auto& [source, row] = ownership_rows_[mover];
    const bool is_kept =
        !row.empty() && source.size() == given.size() &&
        (given.empty() || std::memcmp(source.data(), given.data(), given.size_bytes()) == 0);
    if (is_kept) return row;
    source.assign(given.begin(), given.end());
    row.assign(encoding_.size.points(), unknown);
    for (std::size_t index = 0; index < given.size(); ++index) {
      row[places_[index]] = for_mover(given[index], mover);
    }
    return row;
  }

  Encoding encoding_;
  int number_;
  std::vector<int> places_;  // The action for each point in reading order, and for the pass.
  RowDeflater planes_;       // Or all the text of a Leela Zero chunk.
  RowDeflater legal_;
  RowDeflater policy_;
  RowDeflater ownership_;

  std::vector<std::uint8_t> packed_;
  std::vector<std::uint8_t> mask_;
  std::vector<float> policy_row_;
  ByColor<std::pair<std::vector<float>, std::vector<float>>> ownership_rows_;
  std::string text_;
};

GameEncoder::GameEncoder(const Encoding& encoding, const GameFacts& facts)
    : layout_(encoding.layout), facts_(facts) {
  const int count = encoding.symmetries ? orientation_count(encoding.size) : 1;
  for (int number = 0; number < count; ++number) orientations_.emplace_back(encoding, number);
}

GameEncoder::GameEncoder(GameEncoder&&) noexcept = default;
GameEncoder& GameEncoder::operator=(GameEncoder&&) noexcept = default;
GameEncoder::~GameEncoder() = default;

void GameEncoder::add(const Position& position, const Targets& targets) {
  const Color mover = position.to_move;
  numbers_.result.push_back(for_mover(targets.result, mover));
  numbers_.score.push_back(for_mover(targets.score, mover));
  numbers_.komi.push_back(for_mover(static_cast<float>(-facts_.komi.points()), mover));
  numbers_.move.push_back(targets.move);
  numbers_.to_move.push_back(mover);

  // In this order each orientation is one step from the last. Transposing swaps the two mirrors.
  constexpr std::array<std::pair<int, int>, 8> steps{{{0, 0},
                                                      {2, mirrored_rows},
                                                      {3, mirrored_columns},
                                                      {1, mirrored_rows},
                                                      {6, transposed},
                                                      {4, mirrored_rows},
                                                      {5, mirrored_columns},
                                                      {7, mirrored_rows}}};
  BitPlanes planes(position, layout_);
  for (const auto& [number, step] : std::span(steps).first(orientations_.size())) {
    planes.turn(step);
    orientations_[number].add(planes, mover, targets);
  }
}

EncodedGame GameEncoder::finish() && {
  EncodedGame game{numbers_.move.size() * orientations_.size()};
  for (Orientation& orientation : orientations_) {
    game.orientations.push_back(std::move(orientation).finish(facts_, numbers_));
  }
  return game;
}

Result<std::string> shard_bytes(const DatasetPlan& plan, std::uint64_t shard,
                                std::span<const EncodedGame> games) {
  if (shard >= plan.shards() || games.size() != plan.games_of(shard).count) {
    return Error{fmt::format("the data set has no shard {} of {} games", shard, games.size())};
  }
  Seal seal{fingerprint(plan), shard};
  for (const EncodedGame& game : games) seal.positions += game.positions;

  Result<std::string> file = Error();
  if (plan.encoding.format == ShardFormat::leela_zero) {
    file = to_gzip(pieces_of(games, 0), seal_text(seal));
  } else {
    std::vector<NpyArray> arrays = empty_arrays(plan.encoding, seal.positions);
    for (std::size_t at = 0; at < arrays.size(); ++at) arrays[at].data = pieces_of(games, at);
    file = to_npz(arrays, seal_text(seal));
  }
  if (!file) {
    return Error{fmt::format("cannot write {}: {}; begin again with fewer games in a shard",
                             plan.file_of(shard), file.error().message)};
  }
  finish_seal(*file, plan.encoding.format);
  return file;
}

}  // namespace hoshi::detail
