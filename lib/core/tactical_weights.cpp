#include "core/tactical_weights.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "hoshi/symmetry.hpp"
#include "tactical_policy_text.hpp"

namespace hoshi::detail {
namespace {

constexpr std::array<Point, 8> ring{
    {{0, 0}, {1, 0}, {2, 0}, {0, 1}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}};
constexpr std::array<int, 4> sides_in_ring{1, 3, 4, 6};
constexpr std::array<int, 8> bit_of_neighbor{4, 0, 5, 1, 2, 6, 3, 7};

/// Where a symmetry takes one of the eight neighbours of a point.
int turned(int neighbor, Symmetry symmetry) {
  static const auto images = [] {
    std::array<std::array<int, ring.size()>, Symmetry::count> table{};
    for (int number = 0; number < Symmetry::count; ++number) {
      std::ranges::transform(ring, table[number].begin(), [&](Point point) {
        return static_cast<int>(
            std::ranges::find(ring, Symmetry(number)(point, *BoardSize::square(3))) - ring.begin());
      });
    }
    return table;
  }();
  return images[symmetry.number()][neighbor];
}

/// For rows such as "XO./.*./###".
int shape_index(std::string_view rows, Symmetry symmetry) {
  int index = 0;
  for (int neighbor = 0; neighbor < 8; ++neighbor) {
    const char cell = rows[4 * ring[neighbor].row() + ring[neighbor].column()];
    const int bits =
        (cell == 'O' || cell == '#' ? 1 : 0) | (cell == 'O' || cell == 'X' ? 1 << 8 : 0);
    index |= bits << bit_of_neighbor[turned(neighbor, symmetry)];
  }
  return index;
}

/// For four words such as "O1", "X3", "." and "#".
int liberty_index(const std::string_view* sides, Symmetry symmetry) {
  int index = 0;
  for (int side = 0; side < 4; ++side) {
    const char cell = sides[side].front();
    const char liberties = sides[side].back();
    const int bits = (liberties == '1' || liberties == '3' ? 1 : 0) |
                     (liberties == '1' || liberties == '2' ? 1 << 4 : 0) |
                     (cell == 'O' || cell == '#' ? 1 << 8 : 0);
    index |= bits << bit_of_neighbor[turned(sides_in_ring[side], symmetry)];
  }
  return index;
}

/// For an index of TacticalWeights::liberty_scores.
bool is_eye_or_suicide(unsigned index) {
  const unsigned enemy_or_edge = index >> 8;
  const unsigned stones = (index | index >> 4) & 15;
  const unsigned in_atari = index & index >> 4 & 15;
  if ((enemy_or_edge | stones) != 15) return false;
  const unsigned safe_friends = stones & ~enemy_or_edge & ~in_atari;
  return (safe_friends | (in_atari & enemy_or_edge)) == 0 || safe_friends == stones;
}

void set_classes(TacticalWeights& weights, int context, const auto& score_of) {
  std::uint32_t total = 0;
  for (int i = 0; i < kernels::choice::class_count; ++i) {
    const std::optional<int> score = score_of(i);
    weights.class_totals[context][i] = total +=
        score ? weights.weight_of[class_score_bias + *score] : 0;
  }
}

void read_line(const std::vector<std::string_view>& words, TacticalWeights& weights) {
  const auto number = [&](std::size_t index) { return parse_number<int>(words[index]); };
  if (words[0] == "shape" || words[0] == "sides") {
    const int score = pattern_score_bias + number(words.size() - 1).value();
    for (std::uint8_t* entry : pattern_entries(weights, words))
      *entry = static_cast<std::uint8_t>(score);
  } else if (words[0] == "classes") {
    set_classes(weights, number(1).value(), [&](int i) { return number(2 + i); });
  } else if (words[0] == "redraw") {
    for (int i = 0; i < kernels::largest_sacrifice; ++i) {
      weights.redraw[number(1).value()][i] = static_cast<std::uint8_t>(number(2 + i).value());
    }
  }
}

}  // namespace

std::vector<std::uint8_t*> pattern_entries(TacticalWeights& weights,
                                           const std::vector<std::string_view>& words) {
  std::vector<std::uint8_t*> entries;
  entries.reserve(Symmetry::count);
  for (int number = 0; number < Symmetry::count; ++number) {
    const Symmetry symmetry(number);
    if (words[0] == "shape") {
      entries.push_back(&weights.shape_scores[shape_index(words[1], symmetry)]);
    } else {
      // Seen from the last move, the point lies in the opposite direction.
      const int place = 7 - turned(words[1] == "N" ? 1 : 0, symmetry);
      entries.push_back(&weights.liberty_scores[place][liberty_index(&words[2], symmetry)]);
    }
  }
  return entries;
}

std::unique_ptr<TacticalWeights> parse_tactical_weights(std::string_view text) {
  auto weights = std::make_unique<TacticalWeights>();
  constexpr std::array<std::uint32_t, 4> fourth_roots{16, 19, 23, 27};
  for (int score = 0; score <= TacticalWeights::max_score; ++score) {
    weights->weight_of[score] = fourth_roots[score % 4] << score / 4;
  }
  std::ranges::fill(weights->shape_scores, pattern_score_bias);
  for (auto& scores : weights->liberty_scores) {
    for (unsigned index = 0; index < std::size(scores); ++index) {
      scores[index] = is_eye_or_suicide(index) ? TacticalWeights::closed : pattern_score_bias;
    }
  }
  for (const std::string_view line : split(text, '\n')) read_line(split(line, ' '), *weights);
  return weights;
}

const TacticalWeights& tactical_weights() {
  static const std::unique_ptr<TacticalWeights> weights =
      parse_tactical_weights(tactical_policy_text);
  return *weights;
}

}  // namespace hoshi::detail
