#include "search/leaves.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "batch/katago_inputs.hpp"
#include "batch/kernel_layout.hpp"
#include "batch/layout_table.hpp"
#include "board/kernel_bridge.hpp"
#include "core/random.hpp"

namespace hoshi::detail::search {
namespace {

/// Each byte must be 0 or 1, so that 64 of them fit in a word.
std::uint64_t hash_bits(std::uint64_t hash, std::span<const std::uint8_t> bytes) {
  for (std::size_t first = 0; first < bytes.size(); first += 64) {
    std::array<std::uint64_t, 8> words{};
    std::memcpy(words.data(), &bytes[first], std::min(sizeof words, bytes.size() - first));
    std::uint64_t bits = 0;
    for (const std::uint64_t word : words) bits = bits << 1 | word;
    hash = mix(hash + bits);
  }
  return hash;
}

/// Calls `visit` with the index of each point of a turned board, and the index that it came from.
template <class Visit>
void for_each_source(BoardSize size, Symmetry symmetry, Visit visit) {
  const auto source = [&](int x, int y) {
    const Point corner = symmetry.inverse()(
        Point(std::min(x, size.columns() - 1), std::min(y, size.rows() - 1)), size);
    return size.index(corner);
  };
  const int origin = source(0, 0);
  const int across = source(1, 0) - origin;
  const int down = source(0, 1) - origin;
  for (int y = 0, index = 0; y < size.rows(); ++y) {
    for (int x = 0; x < size.columns(); ++x) visit(index++, origin + x * across + y * down);
  }
}

/// Turns an array of the shape (rows, columns, depth).
void turn_points(std::uint8_t* values, BoardSize size, int depth, Symmetry symmetry) {
  if (depth == 1) {
    std::array<std::uint8_t, max_side * max_side> plain;
    std::copy_n(values, size.points(), plain.begin());
    for_each_source(size, symmetry,
                    [&plain, values](int to, int from) { values[to] = plain[from]; });
    return;
  }
  const std::vector plain(values, values + size.points() * depth);
  for_each_source(size, symmetry, [&](int to, int from) {
    std::copy_n(&plain[from * depth], depth, values + to * depth);
  });
}

}  // namespace

void encode_leaves(GumbelTree& tree, Layout layout, Leaves& leaves) {
  const batch::GameTerms& terms = tree.root().terms;
  const bool is_katago = layout == Layout::katago;
  const auto [first, second, third] = shape(layout, terms.size);
  const std::size_t count = leaves.count = tree.leaf_count();
  leaves.size = terms.size;
  leaves.planes.resize(count * first * second * third);
  leaves.global_features.resize(is_katago ? count * global_feature_count : 0);
  leaves.legal.resize(count * (terms.size.points() + 1));
  leaves.komi.resize(count);
  leaves.handicap.assign(count, static_cast<std::int16_t>(terms.handicap));

  // The kernels write masks and planes without reading the rules. KataGo's actions are hoshi's.
  const Layout on_kernels = is_katago ? Layout::hoshi : layout;
  const kernels::StepSettings settings = batch::step_settings(terms.size, {}, on_kernels);
  kernels::ObservationFormat format = batch::observation_format(on_kernels);
  if (format.packing == kernels::Packing::planes_of_floats)
    format.packing = kernels::Packing::planes_of_bytes;
  const kernels::StepTable& table = *board::best_kernels().stepping;
  for (std::size_t row = 0; row < count; ++row) {
    const kernels::TreePosition* const position = &tree.leaf(row);
    const int komi = terms.komi.half_points();
    leaves.komi[row] =
        static_cast<float>(position->entry.to_move == kernels::white ? komi : -komi) / 2;
    table.mask_positions(settings, &position, 1, row_of(leaves.legal, count, row).data());
    const std::span planes = row_of(leaves.planes, count, row);
    if (is_katago) {
      const batch::KatagoInputs inputs = tree.katago_inputs(row);
      write_planes(inputs, terms.size, planes);
      std::ranges::copy(inputs.globals, row_of(leaves.global_features, count, row).begin());
    } else {
      table.observe_positions(settings, &position, 1, format, planes.data());
    }
  }
}

std::uint64_t hash_row(const Leaves& leaves, std::size_t row, std::uint64_t seed) {
  std::uint64_t hash = key_of(key_of(seed, leaves.size.columns()), leaves.size.rows());
  hash = hash_bits(hash, row_of(leaves.planes, leaves.count, row));
  hash = hash_bits(hash, row_of(leaves.legal, leaves.count, row));
  for (const float feature : row_of(leaves.global_features, leaves.count, row))
    hash = mix(hash + std::bit_cast<std::uint32_t>(feature));
  return key_of(hash + std::bit_cast<std::uint32_t>(leaves.komi[row]), leaves.handicap[row]);
}

void append_row(const Leaves& from, std::size_t row, Leaves& to) {
  const auto append = [&](auto array) {
    const std::span values = row_of(from.*array, from.count, row);
    // `from` may be `to`, so its row is found again once the array has grown.
    const std::size_t first = row * values.size();
    (to.*array).resize((to.*array).size() + values.size());
    std::copy_n((from.*array).data() + first, values.size(), (to.*array).end() - values.size());
  };
  append(&Leaves::planes);
  append(&Leaves::global_features);
  append(&Leaves::legal);
  append(&Leaves::komi);
  append(&Leaves::handicap);
  to.size = from.size;
  ++to.count;
}

void turn_row(Leaves& leaves, std::size_t row, Layout layout, Symmetry symmetry) {
  if (symmetry == Symmetry()) return;
  const std::span planes = row_of(leaves.planes, leaves.count, row);
  const int depth = batch::table_of(layout).planes_last ? shape(layout, leaves.size).back() : 1;
  for (std::size_t first = 0; first < planes.size(); first += leaves.size.points() * depth)
    turn_points(&planes[first], leaves.size, depth, symmetry);
  turn_points(row_of(leaves.legal, leaves.count, row).data(), leaves.size, 1, symmetry);
}

std::vector<float> turned_back(std::span<const float> answer, BoardSize size, Symmetry symmetry) {
  std::vector plain(answer.begin(), answer.end());
  if (symmetry != Symmetry() && !answer.empty())
    for_each_source(size, symmetry, [&](int to, int from) { plain[from] = answer[to]; });
  return plain;
}

}  // namespace hoshi::detail::search
