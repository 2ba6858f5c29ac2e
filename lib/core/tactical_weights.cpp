#include "core/tactical_weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "core/text.hpp"
#include "tactical_policy_text.hpp"

namespace hoshi::detail {
namespace {

constexpr std::string_view weights_format = "hoshi-tactical-policy";
constexpr int weights_version = 2;

/// Calls `visit(name, numbers, lowest, highest)` for each row of the text, in order.
template <class Weights, class Visit>
void for_each_row(Weights& weights, Visit visit) {
  for (const int corner : {0, 1}) {
    auto* row = weights.pair_scores[corner];
    for (int i = 0; i < kernels::shape_cells; ++i) {
      for (int j = 0; j < i; ++j)
        visit(fmt::format("{} {} {}", corner == 1 ? "corner" : "side", i, j), *row++, -128, 127);
    }
  }
  auto* scores = weights.context_scores;
  for (const char* name : {"escape", "capture", "counter-capture"})
    visit(fmt::format("score {}", name), *scores++, -128, 127);
  visit("score anywhere", *scores, kernels::least_score_of_anywhere, 127);
  auto* chances = weights.acceptance;
  for (const char* name : {"neighbour", "escape", "capture", "anywhere", "inside", "edge"})
    visit(fmt::format("accept {}", name), *chances++, 0, 255);
}

/// Reads the lines that are neither blank nor comments, and throws BadResult for a wrong one.
class WeightsReader {
 public:
  explicit WeightsReader(std::string_view text) : lines_(split(text, '\n')) {}

  void read_version() {
    const std::string_view line = next_line();
    if (!line.starts_with(weights_format))
      fail(fmt::format("a file of weights begins with \"{} {}\"", weights_format, weights_version));
    const std::string_view version = trim(line.substr(weights_format.size()));
    if (parse_number<int>(version) != weights_version) {
      fail(fmt::format("version {} is not supported: train the weights again, for version {}",
                       quote(version), weights_version));
    }
  }

  template <class Number>
  void read_row(std::string_view name, Number (&row)[16], int lowest, int highest) {
    const std::string_view line = next_line();
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos || trim(line.substr(0, colon)) != name) {
      fail(fmt::format("expected the row \"{}:\", but found {}", name,
                       line.empty() ? "the end of the file" : quote(line)));
    }
    std::string numbers(line.substr(colon + 1));
    std::ranges::replace(numbers, '\t', ' ');
    std::vector<std::string_view> words = split(numbers, ' ');
    std::erase(words, "");
    if (words.size() != std::size(row))
      fail(fmt::format("a row needs {} numbers, and this has {}", std::size(row), words.size()));
    std::ranges::transform(words, row, [&](std::string_view word) {
      const std::optional<int> number = parse_number<int>(word);
      if (!number || *number < lowest || *number > highest)
        fail(fmt::format("invalid number {}: use {} to {}", quote(word), lowest, highest));
      return static_cast<Number>(*number);
    });
  }

  void read_end() {
    if (!next_line().empty()) fail("nothing but comments may follow the last row");
  }

 private:
  /// Returns an empty line at the end.
  std::string_view next_line() {
    while (read_ < lines_.size()) {
      const std::string_view line = lines_[read_++];
      if (!line.empty() && !line.starts_with('#')) return line;
    }
    return {};
  }

  [[noreturn]] void fail(std::string_view what) const {
    throw BadResult({fmt::format("line {}: {}", read_, what), ErrorKind::malformed_input});
  }

  std::vector<std::string_view> lines_;
  std::size_t read_ = 0;
};

/// Sums the shapes cell by cell, so that those which begin alike share the work.
void sum_pairs(const std::int8_t (*pairs)[16], const std::array<int, 4>& state_of,
               std::span<std::int8_t> sums) {
  std::fill_n(sums.begin(), 4, 0);
  for (int i = 1; i < kernels::shape_cells; pairs += i++) {
    const int shorter_shapes = 1 << 2 * i;
    for (int cell = 3; cell >= 0; --cell) {
      for (int shape = 0; shape < shorter_shapes; ++shape) {
        int sum = int{sums[shape]};
        for (int j = 0; j < i; ++j)
          sum = std::clamp(sum + pairs[j][4 * state_of[cell] + state_of[shape >> 2 * j & 3]], -128,
                           127);
        sums[cell * shorter_shapes + shape] = static_cast<std::int8_t>(sum);
      }
    }
  }
}

}  // namespace

void sum_shape_scores(TacticalWeights& weights) {
  for (const int corner : {0, 1}) {
    sum_pairs(weights.pair_scores[corner], {0, 1, 2, 3}, weights.shape_scores[0][corner]);
    sum_pairs(weights.pair_scores[corner], {0, 2, 1, 3}, weights.shape_scores[1][corner]);
  }
}

Result<std::shared_ptr<const TacticalWeights>> parse_tactical_weights(std::string_view text) {
  const auto weights = std::make_shared<TacticalWeights>();
  try {
    WeightsReader reader(text);
    reader.read_version();
    for_each_row(*weights, [&](std::string_view name, auto& row, int lowest, int highest) {
      reader.read_row(name, row, lowest, highest);
    });
    reader.read_end();
  } catch (const BadResult& wrong) {
    return Error{wrong.what(), wrong.kind()};
  }
  sum_shape_scores(*weights);
  return std::shared_ptr<const TacticalWeights>(weights);
}

std::string to_text(const TacticalWeights& weights) {
  std::string text = fmt::format(
      "{} {}\n# Weights of the tactical policy. docs/reference/tactical-policy.md explains them.\n",
      weights_format, weights_version);
  for_each_row(weights, [&](std::string_view name, const auto& row, int, int) {
    text += fmt::format("{:22}{:4}\n", fmt::format("{}:", name), fmt::join(row, " "));
  });
  return text;
}

std::uint64_t hash_of(const TacticalWeights& weights) {
  std::uint64_t hash = 0;
  for_each_row(weights, [&](std::string_view, const auto& row, int, int) {
    for (const auto number : row) hash = mix(hash + static_cast<std::uint8_t>(number) + 1);
  });
  return hash;
}

const TacticalWeights& tactical_weights() {
  static const std::shared_ptr<const TacticalWeights> weights =
      *parse_tactical_weights(tactical_policy_text);
  return *weights;
}

}  // namespace hoshi::detail
