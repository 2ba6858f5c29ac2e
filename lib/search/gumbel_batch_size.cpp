#include "search/gumbel_batch_size.hpp"

#include <algorithm>
#include <utility>

namespace hoshi::detail::search {
namespace {

Leaves padded_slice(const Leaves& leaves, std::size_t first, std::size_t count) {
  const auto slice = [&]<class T>(const std::vector<T>& all) {
    const std::size_t width = all.size() / leaves.count;
    std::vector<T> rows(count * width);
    for (std::size_t row = 0; row < count; ++row) {
      std::copy_n(&all[std::min(first + row, leaves.count - 1) * width], width, &rows[row * width]);
    }
    return rows;
  };
  return {count,
          leaves.size,
          slice(leaves.planes),
          slice(leaves.legal),
          slice(leaves.komi),
          slice(leaves.handicap)};
}

}  // namespace

Evaluator with_batch_size(const Evaluator& evaluator, int batch_size) {
  if (batch_size == 0) return [&evaluator](Leaves leaves) { return evaluator(std::move(leaves)); };
  return [&evaluator, rows = static_cast<std::size_t>(batch_size)](const Leaves& leaves) {
    const std::size_t actions = leaves.legal.size() / leaves.count;
    Predictions all;
    for (std::size_t first = 0; first < leaves.count; first += rows) {
      const auto [logits, values] = evaluator(padded_slice(leaves, first, rows));
      if (logits.size() != rows * actions || values.size() != rows) return Predictions();
      all.logits.insert(all.logits.end(), logits.begin(), logits.end());
      all.values.insert(all.values.end(), values.begin(), values.end());
    }
    all.logits.resize(leaves.count * actions);
    all.values.resize(leaves.count);
    return all;
  };
}

}  // namespace hoshi::detail::search
