#include "dataset/shard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "dataset/leela_text.hpp"
#include "dataset/npz_writer.hpp"
#include "dataset/shard_footer.hpp"
#include "hoshi/symmetry.hpp"

namespace hoshi::detail::dataset {
namespace {

/// Returns the arrays of a shard, in the order of an EncodedGame's chunks.
std::vector<NpyArray> empty_arrays(const Encoding& encoding, std::uint64_t positions) {
  const std::uint64_t points = encoding.size.points();
  return {{"planes",
           "|u1",
           {positions, (batch::element_count(encoding.layout, encoding.size) + 7) / 8}},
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
          {"symmetry", "|u1", {positions}},
          {"played", "<i2", {positions}},
          {"value", "<f4", {positions}},
          {"estimated", "|u1", {positions}}};
}

template <class Values>
std::string_view bytes_of(const Values& values) {
  return {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()};
}

template <class T>
DeflateChunk deflated(const std::vector<T>& values) {
  RowDeflater deflater;
  deflater.add(bytes_of(values));
  return std::move(deflater).finish();
}

/// Turns a value from Black's side to the mover's. Zero and NaN get one spelling each.
float for_mover(float value, Color mover) {
  if (std::isnan(value)) return unknown;
  return (mover == Color::black ? value : -value) + 0.0F;
}

std::vector<const DeflateChunk*> chunks_of(std::span<const EncodedGame> games, std::size_t array) {
  std::vector<const DeflateChunk*> chunks;
  for (const EncodedGame& game : games) {
    for (const std::vector<DeflateChunk>& arrays : game.orientations)
      chunks.push_back(&arrays[array]);
  }
  return chunks;
}

}  // namespace

/// The rows of one game in one orientation.
class GameEncoder::Orientation {
 public:
  Orientation(const Encoding& encoding, int number)
      : encoding_(encoding), number_(number), policy_row_(encoding.size.points() + 1) {
    const BoardSize size = encoding.size;
    for (int index = 0; index < size.points(); ++index) {
      const Point point = size.point(action_of(encoding.layout, size, size.point(index)));
      actions_.push_back(size.index(Symmetry(number)(point, size)));
    }
    actions_.push_back(size.points());

    const batch::LayoutTable& table = batch::table_of(encoding.layout);
    plane_step_ = is_text() ? 8 * leela_plane_bytes : size.points();
    last_.black.packed.resize((table.planes.size() * plane_step_ + 7) / 8);
    last_.black.mask.resize(actions_.size());
    last_.black.mask.back() = 1;
    last_.white = last_.black;
    if (table.planes_last) {
      plane_step_ = 1;
      point_step_ = table.planes.size();
    }
  }

  void add(const PlaneChanges& changes, Color mover, const Targets& targets) {
    Rows& rows = last_[mover];
    for (const auto [plane, point] : changes.planes()) {
      const std::size_t element = plane * plane_step_ + actions_[point] * point_step_;
      rows.packed[element / 8] ^= static_cast<std::uint8_t>(0x80 >> element % 8);
    }
    const BoardSize size = encoding_.size;
    played_.push_back(static_cast<std::int16_t>(
        actions_[targets.played ? size.index(*targets.played) : size.points()]));
    fill_policy(targets);
    if (is_text()) {
      text_.clear();
      append_leela_text(text_, rows.packed, mover, policy_row_,
                        for_mover(targets.result, mover) > 0);
      planes_.add(text_);
      return;
    }
    for (const Element& change : changes.mask()) rows.mask[actions_[change.point]] ^= 1;
    fill_ownership(rows, targets.ownership, mover);
    planes_.add(bytes_of(rows.packed));
    legal_.add(bytes_of(rows.mask));
    policy_.add(bytes_of(policy_row_));
    ownership_.add(bytes_of(rows.ownership));
  }

  std::vector<DeflateChunk> finish(const GameFacts& facts, const Numbers& numbers) && {
    std::vector<DeflateChunk> chunks;
    chunks.push_back(std::move(planes_).finish());
    if (is_text()) return chunks;
    for (RowDeflater* const rows : {&legal_, &policy_, &ownership_}) {
      chunks.push_back(std::move(*rows).finish());
    }
    const std::size_t count = numbers.move.size();
    chunks.insert(chunks.end(),
                  {deflated(numbers.result), deflated(numbers.score), deflated(numbers.komi),
                   deflated(std::vector(count, static_cast<std::int16_t>(facts.handicap))),
                   deflated(std::vector(count, facts.number)), deflated(numbers.move),
                   deflated(numbers.to_move),
                   deflated(std::vector(count, static_cast<std::uint8_t>(number_))),
                   deflated(played_), deflated(numbers.value), deflated(numbers.estimated)});
    return chunks;
  }

 private:
  /// The rows of one player's last position.
  struct Rows {
    std::vector<std::uint8_t> packed;
    std::vector<std::uint8_t> mask;
    std::vector<float> ownership;
    std::vector<float> ownership_given;
  };

  bool is_text() const { return encoding_.format == ShardFormat::leela_zero; }

  void fill_policy(const Targets& targets) {
    std::fill(policy_row_.begin(), policy_row_.end(), 0.0F);
    for (std::size_t index = 0; index < targets.policy.size(); ++index) {
      policy_row_[actions_[index]] = targets.policy[index];
    }
    if (targets.policy.empty()) policy_row_[played_.back()] = 1;
  }

  /// Most games have one ownership for all their positions, and then there is nothing to do.
  void fill_ownership(Rows& rows, std::span<const float> given, Color mover) const {
    if (!rows.ownership.empty() && bytes_of(given) == bytes_of(rows.ownership_given)) return;
    rows.ownership_given.assign(given.begin(), given.end());
    rows.ownership.assign(encoding_.size.points(), unknown);
    for (std::size_t index = 0; index < given.size(); ++index) {
      rows.ownership[actions_[index]] = for_mover(given[index], mover);
    }
  }

  Encoding encoding_;
  int number_;
  std::vector<int> actions_;    // The action for each point in reading order, and for the pass.
  std::size_t plane_step_ = 0;  // These two are in bits.
  std::size_t point_step_ = 1;

  ByColor<Rows> last_;
  std::vector<float> policy_row_;
  std::vector<std::int16_t> played_;
  std::string text_;

  RowDeflater planes_;  // Or all the text of a Leela Zero chunk.
  RowDeflater legal_;
  RowDeflater policy_;
  RowDeflater ownership_;
};

GameEncoder::GameEncoder(const Encoding& encoding, const GameFacts& facts)
    : facts_(facts), changes_(encoding.layout) {
  const int count = encoding.symmetries ? Symmetry::count_for(encoding.size) : 1;
  for (int number = 0; number < count; ++number) orientations_.emplace_back(encoding, number);
}

GameEncoder::GameEncoder(GameEncoder&&) noexcept = default;
GameEncoder& GameEncoder::operator=(GameEncoder&&) noexcept = default;
GameEncoder::~GameEncoder() = default;

void GameEncoder::add(const batch::PlaneInputs& position, const Targets& targets) {
  const Color mover = position.to_move;
  numbers_.result.push_back(for_mover(targets.result, mover));
  numbers_.score.push_back(for_mover(targets.score, mover));
  numbers_.komi.push_back(for_mover(static_cast<float>(-facts_.komi.points()), mover));
  numbers_.value.push_back(for_mover(targets.value, mover));
  numbers_.move.push_back(targets.move);
  numbers_.estimated.push_back(targets.estimated);
  numbers_.to_move.push_back(mover);
  known_.add({!std::isnan(targets.result), !std::isnan(targets.score), !targets.ownership.empty()});

  changes_.advance(position);
  for (Orientation& orientation : orientations_) orientation.add(changes_, mover, targets);
}

EncodedGame GameEncoder::finish() && {
  EncodedGame game{numbers_.move.size() * orientations_.size()};
  game.known.add(known_, orientations_.size());
  for (Orientation& orientation : orientations_) {
    game.orientations.push_back(std::move(orientation).finish(facts_, numbers_));
  }
  return game;
}

Result<std::string> shard_bytes(const DatasetPlan& plan, std::uint64_t shard,
                                std::span<const EncodedGame> games, int version) {
  if (shard >= plan.shards() || games.size() != plan.games_of(shard).count) {
    return Error{fmt::format("the data set has no shard {} of {} games", shard, games.size())};
  }
  ShardFooter footer{fingerprint(plan), shard};
  for (const EncodedGame& game : games) footer.positions += game.positions;

  Result<std::string> file = Error();
  if (plan.encoding.format == ShardFormat::leela_zero) {
    file = to_gzip(chunks_of(games, 0), footer_text(footer));
  } else {
    std::vector<NpyArray> arrays = empty_arrays(plan.encoding, footer.positions);
    // Version 2 added `played` and `value`, and version 3 added `estimated`.
    if (version < 3) arrays.resize(arrays.size() - (version == 1 ? 3 : 1));
    for (std::size_t at = 0; at < arrays.size(); ++at) arrays[at].data = chunks_of(games, at);
    file = to_npz(arrays, footer_text(footer));
  }
  if (!file) {
    return Error{fmt::format("cannot write {}: {}; begin again with fewer games in a shard",
                             plan.file_of(shard), file.error().message),
                 file.error().kind};
  }
  finish_footer(*file, plan.encoding.format);
  return file;
}

}  // namespace hoshi::detail::dataset
