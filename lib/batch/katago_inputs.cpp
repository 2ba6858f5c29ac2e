#include "batch/katago_inputs.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "batch/batch_node.hpp"
#include "batch/katago_history.hpp"
#include "batch/kernel_layout.hpp"
#include "board/kernel_bridge.hpp"
#include "hoshi/outcome.hpp"
#include "score/counting_rules.hpp"
#include "score/regions.hpp"

namespace hoshi::detail::batch {
namespace {

using Globals = std::array<float, global_feature_count>;

constexpr float komi_unit = 20;

/// The first global feature of each kind.
enum Global : std::uint8_t {
  recent_passes = 0,
  own_komi = 5,
  has_superko = 6,
  superko_kind = 7,
  has_suicide = 8,
  counts_territory = 9,
  taxes_sekis = 10,
  taxes_groups = 11,
  pass_ends_phase = 14,
  button_left = 17,
  komi_parity = 18,
};

/// Returns the points that White adds to a count by area. KataGo counts territory as area, less a
/// point for each stone played, and gives half a point to the side that wins a tie.
float points_for_white(const kernels::TreePosition& position, const GameTerms& terms,
                       std::optional<kernels::Side> has_button) {
  const Rules& rules = terms.rules;
  int halves = terms.komi.half_points();
  const std::optional<Color> wins_tie = winner_of_tie(rules, terms.handicap);
  if (wins_tie && (halves % 2 == 0) != rules.button) halves += wins_tie == Color::white ? 1 : -1;
  halves += 2 * compensation_points(rules.compensation, terms.handicap);
  if (has_button) halves += has_button == kernels::white ? 1 : -1;
  if (rules.counting != Counting::area) {
    const Stones stones = board::from_kernel(position.entry.stones);
    halves += 2 * (stones.black.size() + position.prisoners[kernels::white] - stones.white.size() -
                   position.prisoners[kernels::black]);
  }
  return static_cast<float>(halves) / 2;
}

/// Returns a triangular wave of period 2, which rises through 0 at each komi that allows a draw.
float parity_wave(float komi, BoardSize size) {
  const float above_draw = komi - static_cast<float>(size.points() % 2);
  const float phase = above_draw - 2 * std::floor(above_draw / 2);
  return phase < 0.5F ? phase : phase < 1.5F ? 1 - phase : phase - 2;
}

Globals globals_of(const kernels::TreePosition& position, const GameTerms& terms,
                   ShownHistory history) {
  const Rules& rules = terms.rules;
  Globals globals{};
  const auto set = [&](int index, bool on) { globals[index] = on ? 1 : 0; };
  const kernels::HistoryEntry* entry = &position.entry;
  for (int age = 0; age < history.moves; ++age, entry = entry->previous)
    set(recent_passes + age, entry->after_pass);
  set(pass_ends_phase, history.pass_ends_game);

  const auto has_button = rules.button ? first_to_pass(position.entry) : std::nullopt;
  set(button_left, rules.button && !has_button);
  const float for_white = points_for_white(position, terms, has_button);
  const auto limit = static_cast<float>(terms.size.points() + 20);
  const float komi =
      std::clamp(position.entry.to_move == kernels::white ? for_white : -for_white, -limit, limit);
  globals[own_komi] = komi / komi_unit;
  if (rules.counting == Counting::area) globals[komi_parity] = parity_wave(komi, terms.size);

  set(has_superko, rules.ko != KoRule::simple);
  if (rules.ko != KoRule::simple)
    globals[superko_kind] = rules.ko == KoRule::positional ? 0.5F : -0.5F;
  set(has_suicide, rules.suicide != SuicideRule::forbidden);
  set(counts_territory, rules.counting != Counting::area);
  set(taxes_sekis, scoring::tax_of(rules) != Tax::none);
  set(taxes_groups, scoring::tax_of(rules) == Tax::all);
  return globals;
}

const kernels::InputTable& input_kernels(const GameTerms& terms) {
  return **board::kernels_of<kernels::InputTable>(terms.backend);
}

PointSet read_earlier_ladders(const kernels::HistoryEntry& entry, const GameTerms& terms) {
  kernels::TreePosition position{.entry = {entry.stones, entry.to_move, false, kernels::no_point},
                                 .ko = board::to_kernel(ko_after(entry, terms.size))};
  const kernels::StepSettings settings{.shape = board::to_kernel(terms.size)};
  (*stepping_kernels(terms.backend))->complete(settings, position);
  kernels::Ladders ladders;
  input_kernels(terms).read_ladders(settings.shape, position, ladders, nullptr);
  return board::from_kernel(ladders.stones);
}

/// Returns the points that a ko rule forbids. For KataGo, no single stone may commit suicide
/// anyway, so superko does not mark those.
PointSet banned_points(const kernels::TreePosition& position, const GameTerms& terms) {
  const PointSet banned = board::from_kernel(position.banned);
  if (terms.rules.suicide != SuicideRule::any || banned.empty()) return banned;
  const PointSet wall = board::from_kernel(position.entry.stones.of[position.entry.to_move ^ 1]) -
                        board::from_kernel(position.at_most[0]);
  PointSet shown;
  for (const Point point : banned) {
    if (scoring::dilate({point}, PointSet::all(terms.size) - wall) != PointSet{point})
      shown.insert(point);
  }
  return shown;
}

GameTerms terms_of(const GameBatch& batch, std::size_t index) {
  return {batch.board_size(), batch.rules(), batch.komi(index), batch.handicap(index),
          batch.backend()};
}

}  // namespace

float KatagoInputs::komi() const { return std::round(2 * komi_unit * globals[own_komi]) / 2; }

KatagoInputs katago_inputs(const kernels::TreePosition& position, const GameTerms& terms,
                           EarlierLadders earlier) {
  using board::from_kernel;
  using enum KatagoInputs::Plane;
  const kernels::HistoryEntry& now = position.entry;
  const ShownHistory history = shown_history(now, terms.rules);
  KatagoInputs inputs{.globals = globals_of(position, terms, history)};
  auto& planes = inputs.planes;
  const auto set_pair = [&](int first, const kernels::Planes& by_side) {
    planes[first] = from_kernel(by_side.of[now.to_move]);
    planes[first + 1] = from_kernel(by_side.of[now.to_move ^ 1]);
  };

  planes[on_board] = PointSet::all(terms.size);
  set_pair(stones, now.stones);
  for (int i = 0; i < kernels::liberties_told_apart; ++i) {
    planes[liberties + i] = from_kernel(position.at_most[i]);
    if (i > 0) planes[liberties + i] -= from_kernel(position.at_most[i - 1]);
  }
  planes[banned] = banned_points(position, terms);
  const kernels::HistoryEntry* entry = &now;
  for (int age = 0; age < history.moves; ++age, entry = entry->previous) {
    if (const auto point = last_move(*entry, terms.size)) planes[recent_moves + age].insert(*point);
  }

  const kernels::Shape shape = board::to_kernel(terms.size);
  kernels::Ladders ladders;
  input_kernels(terms).read_ladders(shape, position, ladders, earlier.memory);
  planes[laddered] = from_kernel(ladders.stones);
  planes[ladder_moves] = from_kernel(ladders.moves);
  entry = &now;
  for (int age = 1; const PointSet* known : {earlier.one_move_ago, earlier.two_moves_ago}) {
    if (age > history.moves) {
      planes[laddered + age] = planes[laddered + age - 1];
    } else {
      entry = entry->previous;
      planes[laddered + age] = known != nullptr ? *known : read_earlier_ladders(*entry, terms);
    }
    ++age;
  }

  if (terms.rules.counting == Counting::area) {
    kernels::Planes owned;
    input_kernels(terms).find_areas(shape, position, terms.rules.suicide != SuicideRule::forbidden,
                                    scoring::tax_of(terms.rules) != Tax::none, owned);
    set_pair(areas, owned);
  }
  return inputs;
}

KatagoInputs katago_inputs(const BatchNode& node, const GameTerms& terms,
                           kernels::LadderMemory* memory) {
  const KatagoInputs inputs =
      katago_inputs(node.position(), terms, {node.known_ladders(1), node.known_ladders(2), memory});
  node.keep_ladders(inputs.ladders());
  return inputs;
}

KatagoInputs katago_inputs(const GameBatch& batch, std::size_t index) {
  return katago_inputs(batch.detail_node(index), terms_of(batch, index));
}

Globals katago_globals(const GameBatch& batch, std::size_t index) {
  const kernels::TreePosition& position = batch.detail_node(index).position();
  return globals_of(position, terms_of(batch, index), shown_history(position.entry, batch.rules()));
}

void write_planes(const KatagoInputs& inputs, BoardSize size, std::span<std::uint8_t> out) {
  constexpr int group = 8;
  static constexpr auto bytes_of_bits = [] {
    std::array<std::array<std::uint8_t, group>, 1 << group> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (int i = 0; i < group; ++i) table[bits][i] = bits >> i & 1;
    }
    return table;
  }();
  // A row is written in whole groups, whose zeros run on into the next row or beyond the last.
  std::array<std::uint8_t, max_side * max_side + group> bytes{};
  const int columns = size.columns();
  std::ranges::fill(out, 0);
  for (const PointSet& plane : inputs.planes) {
    if (!plane.empty()) {
      for (int row = 0; row < size.rows(); ++row) {
        for (int column = 0; column < columns; column += group) {
          std::memcpy(&bytes[row * columns + column],
                      bytes_of_bits[plane.row(row) >> column & 0xFF].data(), group);
        }
      }
      std::copy_n(bytes.begin(), size.points(), out.begin());
    }
    out = out.subspan(size.points());
  }
}

}  // namespace hoshi::detail::batch
