#include "dataset/own_arrays.hpp"

#include <algorithm>
#include <cmath>

#include "batch/layout_table.hpp"
#include "dataset/differences.hpp"
#include "dataset/leela_text.hpp"
#include "hoshi/symmetry.hpp"
#include "score/counting_rules.hpp"

namespace hoshi::detail::dataset {
namespace {

/// Tells in which bytes a row differs from its mover's last one, or else from zeros.
class RowChanges {
 public:
  /// Takes the row, and leaves another of the same length in its place.
  std::span<const std::uint32_t> advance(Color mover, std::vector<std::uint8_t>& row) {
    std::vector<std::uint8_t>& last = last_[mover];
    last.resize(row.size());
    last.swap(row);
    return find_differences(bytes_of(last), bytes_of(row).data(), changes_);
  }

 private:
  ByColor<std::vector<std::uint8_t>> last_;
  std::vector<std::uint32_t> changes_;
};

/// The rows of one game in one orientation. It flips the elements that change, wherever the layout,
/// the orientation and the padding put them.
class Orientation {
 public:
  Orientation(const Encoding& encoding, const ReplayedGame& game, Symmetry symmetry)
      : game_(game),
        is_text_(encoding.format == ShardFormat::leela_zero),
        policy_row_(encoding.size.points() + 1) {
    const BoardSize size = game.terms().size;
    for (int action = 0; action < size.points(); ++action)
      places_.push_back(encoding.size.index(symmetry(size.point(action), size)));
    places_.push_back(encoding.size.points());
    for (int index = 0; index <= size.points(); ++index) {
      actions_.push_back(
          places_[action_of(encoding.layout, size, point_of(Layout::hoshi, size, index))]);
    }

    const int planes = batch::plane_count(encoding.layout);
    const int plane_bits = is_text_ ? 8 * leela_plane_bytes : encoding.size.points();
    const bool planes_last = batch::table_of(encoding.layout).planes_last;
    bits_.resize(batch::element_count(encoding.layout, size));
    for (int plane = 0, points = size.points(); plane < planes; ++plane) {
      for (int action = 0; action < points; ++action) {
        const int place = places_[action];
        bits_[planes_last ? action * planes + plane : plane * points + action] =
            planes_last ? place * planes + plane : plane * plane_bits + place;
      }
    }
    last_.black.planes.resize((planes * plane_bits + 7) / 8);
    last_.black.mask.resize(policy_row_.size());
    last_.white = last_.black;
  }

  /// Returns the action of the row's move.
  std::int16_t played(const Targets& row) const {
    const int index = action_of(Layout::hoshi, game_.terms().size, game_.moves()[row.move].point);
    return static_cast<std::int16_t>(actions_[index]);
  }

  void add(const Targets& row, std::span<const std::uint32_t> plane_changes,
           std::span<const std::uint32_t> mask_changes) {
    const Color mover = game_.mover(row.move);
    Rows& last = last_[mover];
    const std::span planes(last.planes);
    for (const std::uint32_t element : plane_changes) flip_bit(planes, bits_[element]);
    fill_policy(row);
    if (is_text_) {
      text_.clear();
      append_leela_text(text_, planes, mover, policy_row_, for_mover(row.result, mover) > 0);
      planes_.add(text_);
      return;
    }
    for (const std::uint32_t action : mask_changes) last.mask[places_[action]] ^= 1;
    fill_ownership(last, row.ownership, mover);
    planes_.add(bytes_of(planes));
    legal_.add(bytes_of(last.mask));
    policy_.add(bytes_of(policy_row_));
    ownership_.add(bytes_of(last.ownership));
  }

  std::vector<DeflateChunk> finish() {
    return {planes_.finish(), legal_.finish(), policy_.finish(), ownership_.finish()};
  }

 private:
  /// The rows of one player's last position.
  struct Rows {
    std::vector<std::uint8_t> planes;
    std::vector<std::uint8_t> mask;
    std::vector<float> ownership;
    std::span<const float> ownership_given;
  };

  void fill_policy(const Targets& row) {
    std::ranges::fill(policy_row_, 0.0F);
    if (!row.has_policy) return;
    for (std::size_t index = 0; index < row.policy.size(); ++index)
      policy_row_[actions_[index]] = row.policy[index];
    if (row.policy.empty()) policy_row_[played(row)] = 1;
  }

  void fill_ownership(Rows& last, std::span<const float> given, Color mover) const {
    if (!last.ownership.empty() && are_same(given, last.ownership_given)) return;
    last.ownership_given = given;
    last.ownership.resize(policy_row_.size() - 1);
    for (std::size_t index = 0; index + 1 < actions_.size(); ++index)
      last.ownership[actions_[index]] = given.empty() ? unknown : for_mover(given[index], mover);
  }

  const ReplayedGame& game_;
  bool is_text_;
  std::vector<int> places_;   // The stored action for each action of the layout on the board.
  std::vector<int> actions_;  // The same for each point in reading order, and for the pass.
  std::vector<int> bits_;     // The stored bit for each element of the planes.
  ByColor<Rows> last_;
  std::vector<float> policy_row_;
  std::string text_;

  RowDeflater planes_;  // Or all the text of a Leela Zero chunk.
  RowDeflater legal_;
  RowDeflater policy_;
  RowDeflater ownership_;
};

/// Appends the arrays that have one number for each row.
void add_numbers(std::vector<DeflateChunk>& chunks, const ReplayedGame& game, std::uint64_t number,
                 std::span<const Targets> rows, const Orientation& orientation, Symmetry symmetry) {
  const auto add = [&](auto number_of) {
    std::vector<decltype(number_of(Targets()))> numbers(rows.size());
    std::ranges::transform(rows, numbers.begin(), number_of);
    RowDeflater deflater;
    deflater.add(bytes_of(numbers));
    chunks.push_back(deflater.finish());
  };
  const auto add_same = [&](auto value) { add([=](const Targets&) { return value; }); };
  const auto add_for_mover = [&](float Targets::*label) {
    add([&](const Targets& row) { return for_mover(row.*label, game.mover(row.move)); });
  };
  const batch::GameTerms& terms = game.terms();
  add_for_mover(&Targets::result);
  add_for_mover(&Targets::score);
  add([&](const Targets& row) { return game.komi(row.move); });
  add_same(static_cast<std::int16_t>(terms.handicap));
  add_same(number);
  add([](const Targets& row) { return std::int32_t{row.move}; });
  add([&](const Targets& row) { return game.mover(row.move); });
  add_same(static_cast<std::uint8_t>(symmetry.number()));
  add([&](const Targets& row) { return orientation.played(row); });
  add_for_mover(&Targets::value);
  add([](const Targets& row) { return row.estimated; });
  add_same(static_cast<std::uint8_t>(terms.size.columns()));
  add_same(static_cast<std::uint8_t>(terms.size.rows()));
  add_same(terms.rules.set);
  add_same(terms.rules.ko);
  add_same(terms.rules.suicide);
  add_same(terms.rules.counting);
  add_same(static_cast<std::int8_t>(static_cast<int>(scoring::tax_of(terms.rules)) -
                                    static_cast<int>(Tax::none)));
}

}  // namespace

std::vector<NpyArray> own_arrays(const Encoding& encoding, std::uint64_t positions, int version) {
  const std::uint64_t points = encoding.size.points();
  std::vector<NpyArray> arrays{
      {"planes",
       "|u1",
       {positions, (batch::element_count(encoding.layout, encoding.size) + 7) / 8}},
      {"legal", "|b1", {positions, points + 1}},
      {"policy", "<f4", {positions, points + 1}},
      {"ownership", "<f4", {positions, points}}};
  const auto add = [&](std::string_view type, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) arrays.push_back({name, type, {positions}});
  };
  add("<f4", {"result", "score", "komi"});
  add("<i2", {"handicap"});
  add("<i8", {"game"});
  add("<i4", {"move"});
  add("|u1", {"to_move", "symmetry"});
  if (version == 1) return arrays;
  add("<i2", {"played"});
  add("<f4", {"value"});
  if (version == 2) return arrays;
  add("|u1", {"estimated", "columns", "rows"});
  add("|i1", {"rules", "ko", "suicide", "counting", "tax"});
  if (encoding.layout == Layout::katago)
    arrays.push_back({"global_features", "<f4", {positions, global_feature_count}});
  return arrays;
}

EncodedGame encode_own_arrays(const Encoding& encoding, const ReplayedGame& game,
                              std::uint64_t number, std::span<const Targets> rows) {
  const int count = encoding.symmetries ? Symmetry::count_for(game.terms().size) : 1;
  std::vector<Orientation> orientations;
  orientations.reserve(count);
  for (int turn = 0; turn < count; ++turn)
    orientations.emplace_back(encoding, game, Symmetry(turn));

  EncodedGame encoded{.positions = rows.size() * count};
  Leaves seen;
  RowChanges planes;
  RowChanges mask;
  RowDeflater global_features;
  for (const Targets& row : rows) {
    game.observe({&row.move, 1}, encoding.layout, seen);
    const std::span plane_changes = planes.advance(game.mover(row.move), seen.planes);
    const std::span mask_changes = mask.advance(game.mover(row.move), seen.legal);
    for (Orientation& orientation : orientations) orientation.add(row, plane_changes, mask_changes);
    global_features.add(bytes_of(seen.global_features));
    encoded.known.add({!std::isnan(row.result), !std::isnan(row.score), !row.ownership.empty()},
                      count);
  }

  const DeflateChunk shared_features = global_features.finish();
  for (int turn = 0; turn < count; ++turn) {
    auto& chunks = encoded.orientations.emplace_back(orientations[turn].finish());
    if (encoding.format == ShardFormat::leela_zero) continue;
    add_numbers(chunks, game, number, rows, orientations[turn], Symmetry(turn));
    chunks.push_back(shared_features);
  }
  return encoded;
}

}  // namespace hoshi::detail::dataset
