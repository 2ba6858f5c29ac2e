#include "parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/text.hpp"

namespace hoshi::train {
namespace {

namespace choice = kernels::choice;
namespace context = kernels::context;

constexpr float scores_per_unit = 4 / std::numbers::ln2_v<float>;
constexpr float largest_odds = 2.7F;  // 240 in 256, so that a turn always ends soon.

constexpr std::string_view heading = R"(hoshi-tactical-policy 1
# The weights of the tactical policy, as tools/train_policy wrote them. They define playout stream 2.
# A weight doubles with every four points of its score. X is the mover, O the opponent, # the edge.
#
# classes CONTEXT ESCAPE CAPTURE ANYWHERE
#   The score of each class of points, or - if it has none. The context is the sum of 1 (the last move
#   was an atari), 2 (a counter-capture) and 4 (the last move is in atari).
# redraw CHOICE N...
#   How often in 256 a self-atari of 1 to 5 stones is drawn again. Choices 0 to 2 are the classes,
#   and 3 to 10 the points round the last move in reading order.
# shape ROWS SCORE
#   The 3x3 round a point beside the last move, in any orientation.
# sides N|NW NORTH WEST EAST SOUTH SCORE
#   Added to that: where the last move lies, and the point's four sides with their liberties (3
#   stands for more too), in any orientation. A pattern that is not listed scores 0.
)";

bool has_points(int point_class, int bits) {
  switch (point_class) {
    case choice::escape: return (bits & context::escape) != 0;
    case choice::capture: return (bits & (context::counter_capture | context::last_in_atari)) != 0;
    default: return true;
  }
}

}  // namespace

Parameters::Parameters()
    : weights_(detail::parse_tactical_weights("")),
      by_offset_(sizeof(detail::TacticalWeights), none) {
  add_classes_and_redraws();
  add_shapes();
  add_sides();
  update_weights();
}

void Parameters::add(Value value) {
  for (const std::uint8_t* entry : value.entries) by_offset_[offset_of(*entry)] = size();
  values_.push_back(std::move(value));
}

void Parameters::add_pattern(const std::string& line) {
  std::vector<std::uint8_t*> entries = detail::pattern_entries(*weights_, detail::split(line, ' '));
  const std::uint8_t& entry = *entries.front();
  if (of_entry(entry) == none && entry != detail::TacticalWeights::closed)
    add({Kind::pattern, line, std::move(entries)});
}

void Parameters::add_shapes() {
  // Up to symmetry, a point is in the open, on the lower edge, or in the lower right corner.
  for (const std::string_view frame : {"___/_*_/___", "___/_*_/###", "__#/_*#/###"}) {
    const auto count = static_cast<int>(std::pow(3, std::ranges::count(frame, '_')));
    for (int number = 0; number < count; ++number) {
      std::string rows(frame);
      for (int digits = number; char& cell : rows) {
        if (cell != '_') continue;
        cell = ".XO"[digits % 3];
        digits /= 3;
      }
      if (rows.find('O') != std::string::npos) add_pattern("shape " + rows);
    }
  }
}

void Parameters::add_sides() {
  constexpr std::array<std::string_view, 8> states{".", "X1", "X2", "X3", "O1", "O2", "O3", "#"};
  for (int digits = 0; digits < 1 << 12; ++digits) {
    const auto side = [&](int i) { return states[digits >> 3 * i & 7]; };
    const std::string sides = fmt::format("{} {} {} {}", side(0), side(1), side(2), side(3));
    if (side(0).starts_with('O')) add_pattern("sides N " + sides);
    if (side(0) != "#" && side(1) != "#") add_pattern("sides NW " + sides);
  }
}

void Parameters::add_classes_and_redraws() {
  for (int bits = 0; bits < context::count; ++bits) {
    for (int i = 0; i < choice::class_count; ++i) {
      classes_.push_back(has_points(i, bits) ? size() : none);
      if (has_points(i, bits)) add({Kind::point_class});
    }
  }
  // The four diagonal replies share their chances, as do the four others.
  const std::vector<std::vector<int>> alike{
      {choice::escape}, {choice::capture}, {choice::anywhere}, {3, 5, 8, 10}, {4, 6, 7, 9}};
  for (const std::vector<int>& choices : alike) {
    for (int i = 0; i < kernels::largest_sacrifice; ++i) {
      Value value{Kind::redraw};
      for (const int chosen : choices) value.entries.push_back(&weights_->redraw[chosen][i]);
      add(std::move(value));
    }
  }
}

int Parameters::rounded(const Value& value) {
  if (value.kind != Kind::redraw)
    return static_cast<int>(std::lround(value.value * scores_per_unit));
  return static_cast<int>(std::lround(256 / (1 + std::exp(-value.value))));
}

void Parameters::update_weights() {
  for (const Value& value : values_) {
    const int entry =
        rounded(value) + (value.kind == Kind::pattern ? detail::pattern_score_bias : 0);
    for (std::uint8_t* place : value.entries) *place = static_cast<std::uint8_t>(entry);
  }
  for (int bits = 0; bits < context::count; ++bits) {
    std::uint32_t total = 0;
    for (int i = 0; i < choice::class_count; ++i) {
      if (const int index = of_class(bits, i); index != none) {
        total += weights_->weight_of[detail::class_score_bias + rounded(values_[index])];
      }
      weights_->class_totals[bits][i] = total;
    }
  }
}

void Parameters::descend(const std::vector<float>& gradient, float rate, float weight_decay) {
  constexpr float momentum_memory = 0.9F;
  constexpr float square_memory = 0.999F;
  const auto square_share = static_cast<float>(1 - std::pow(square_memory, ++steps_));
  for (int i = 0; i < size(); ++i) {
    Value& value = values_[i];
    const float slope = gradient[i] + weight_decay * value.value;
    value.momentum = std::lerp(slope, value.momentum, momentum_memory);
    value.mean_square = std::lerp(slope * slope, value.mean_square, square_memory);
    value.value -= rate * value.momentum / (std::sqrt(value.mean_square / square_share) + 1e-8F);
    const int bias =
        value.kind == Kind::pattern ? detail::pattern_score_bias : detail::class_score_bias;
    const float limit = static_cast<float>(bias) / scores_per_unit;
    value.value =
        std::clamp(value.value, -limit, value.kind == Kind::redraw ? largest_odds : limit);
  }
  update_weights();
}

void Parameters::forget_gradients() {
  steps_ = 0;
  for (Value& value : values_) value.momentum = value.mean_square = 0;
}

std::string Parameters::text() const {
  std::string text(heading);
  for (int bits = 0; bits < context::count; ++bits) {
    text += fmt::format("classes {}", bits);
    for (int i = 0; i < choice::class_count; ++i) {
      const int index = of_class(bits, i);
      text += index == none ? " -" : fmt::format(" {}", rounded(values_[index]));
    }
    text += '\n';
  }
  for (int chosen = 0; chosen < choice::count; ++chosen) {
    text += fmt::format("redraw {}", chosen);
    for (const int chance : weights_->redraw[chosen]) text += fmt::format(" {}", chance);
    text += '\n';
  }
  for (const Value& value : values_) {
    if (value.kind == Kind::pattern && rounded(value) != 0)
      text += fmt::format("{} {}\n", value.line, rounded(value));
  }
  return text;
}

}  // namespace hoshi::train
