#include "search/leaves.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "batch/katago_inputs.hpp"
#include "batch/kernel_layout.hpp"
#include "batch/layout_table.hpp"
#include "batch/planes.hpp"
#include "board/kernel_bridge.hpp"
#include "core/random.hpp"

namespace hoshi::detail::search {
namespace {

/// Calls `visit` with the index of each point of a turned board, and the index that it came from.
template <class Visit>
void for_each_source(BoardSize size, Symmetry symmetry, Visit visit) {
  const int columns = size.columns();
  const int rows = size.rows();
  const auto source = [&](int x, int y) {
    return size.index(symmetry.inverse()({std::min(x, columns - 1), std::min(y, rows - 1)}, size));
  };
  const int origin = source(0, 0);
  const int across = source(1, 0) - origin;
  const int down = source(0, 1) - origin;
  for (int y = 0, index = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) visit(index++, origin + x * across + y * down);
  }
}

/// Fills in the bits and the globals.
void observe_leaf(GumbelTree& tree, std::size_t index, Layout layout, Leaf& leaf) {
  const std::size_t points = leaf.size.points();
  const std::size_t planes = batch::plane_count(layout);
  std::array<std::uint8_t, (katago_plane_count + 1) * max_side * max_side + 1> bytes;

  const kernels::TreePosition* const position = &tree.leaf(index);
  if (layout == Layout::katago) {
    const batch::KatagoInputs inputs = tree.katago_inputs(index);
    write_planes(inputs, leaf.size, std::span(bytes).first(planes * points));
    leaf.globals = inputs.globals;
  } else {
    kernels::ObservationFormat format = batch::observation_format(layout);
    format.packing = kernels::Packing::planes_of_bytes;
    board::best_kernels().stepping->observe_positions(batch::step_settings(leaf.size, {}, layout),
                                                      &position, 1, format, bytes.data());
  }
  batch::write_mask(*position, leaf.size, layout,
                    std::span(bytes).subspan(planes * points, points + 1));

  leaf.bits.resize((planes / 8 + 1) * points);
  for (std::size_t plane = 0; plane <= planes; ++plane) {
    std::uint8_t* const group = &leaf.bits[plane / 8 * points];
    const auto bit = static_cast<std::uint8_t>(1 << plane % 8);
    for (std::size_t i = 0; i < points; ++i)
      group[i] |= bytes[plane * points + i] != 0 ? bit : std::uint8_t{0};
  }
}

std::uint64_t key_of_leaf(const Leaf& leaf, std::uint64_t seed) {
  std::uint64_t key = key_of(key_of(seed, leaf.size.columns()), leaf.size.rows());
  for (std::size_t first = 0; first < leaf.bits.size(); first += sizeof key) {
    std::uint64_t word = 0;
    std::memcpy(&word, &leaf.bits[first], std::min(sizeof word, leaf.bits.size() - first));
    key = mix(key + word);
  }
  for (const float feature : leaf.globals) key = mix(key + std::bit_cast<std::uint32_t>(feature));
  return key_of(key + std::bit_cast<std::uint32_t>(leaf.komi), leaf.handicap);
}

/// Writes a byte for each point of one plane, `stride` bytes apart.
void unpack_plane(const Leaf& leaf, std::size_t plane, std::uint8_t* out, std::size_t stride = 1) {
  const std::size_t points = leaf.size.points();
  const std::uint8_t* const group = &leaf.bits[plane / 8 * points];
  const auto bit = static_cast<std::uint8_t>(1 << plane % 8);
  for (std::size_t i = 0; i < points; ++i) out[i * stride] = (group[i] & bit) != 0 ? 1 : 0;
}

}  // namespace

Leaf encode_leaf(GumbelTree& tree, std::size_t index, const GumbelOptions& options) {
  const batch::GameTerms& terms = tree.root().terms;
  const bool is_white = tree.leaf(index).entry.to_move == kernels::white;
  Leaf leaf{.size = terms.size,
            .komi = static_cast<float>((is_white ? 1 : -1) * terms.komi.half_points()) / 2,
            .handicap = terms.handicap,
            .game = tree.root().number};
  observe_leaf(tree, index, options.layout, leaf);
  leaf.key = key_of_leaf(leaf, options.seed);
  if (!options.random_orientation) return leaf;

  leaf.symmetry = Symmetry(static_cast<int>(leaf.key % Symmetry::count_for(leaf.size)));
  const std::vector<std::uint8_t> plain = leaf.bits;
  for (std::size_t first = 0; first < plain.size(); first += leaf.size.points()) {
    for_each_source(
        leaf.size, leaf.symmetry,
        [in = &plain[first], out = &leaf.bits[first]](int to, int from) { out[to] = in[from]; });
  }
  return leaf;
}

Leaves unpack_leaves(std::span<const Leaf> leaves, std::size_t rows, Layout layout) {
  Leaves all{rows, leaves.front().size};
  const std::size_t points = all.size.points();
  const std::size_t planes = batch::plane_count(layout);
  const bool planes_last = batch::table_of(layout).planes_last;
  all.planes.resize(rows * planes * points);
  all.legal.resize(rows * (points + 1), 1);  // The pass is always legal.
  for (std::size_t row = 0; row < rows; ++row) {
    const Leaf& leaf = leaves[std::min(row, leaves.size() - 1)];
    std::uint8_t* const out = &all.planes[row * planes * points];
    for (std::size_t plane = 0; plane < planes; ++plane) {
      planes_last ? unpack_plane(leaf, plane, out + plane, planes)
                  : unpack_plane(leaf, plane, out + plane * points);
    }
    unpack_plane(leaf, planes, &all.legal[row * (points + 1)]);
    if (layout == Layout::katago)
      all.global_features.insert(all.global_features.end(), leaf.globals.begin(),
                                 leaf.globals.end());
    all.komi.push_back(leaf.komi);
    all.handicap.push_back(static_cast<std::int16_t>(leaf.handicap));
  }
  return all;
}

std::vector<float> turned_back(std::span<const float> answer, BoardSize size, Symmetry symmetry) {
  std::vector plain(answer.begin(), answer.end());
  if (symmetry != Symmetry() && !answer.empty())
    for_each_source(size, symmetry, [&](int to, int from) { plain[from] = answer[to]; });
  return plain;
}

}  // namespace hoshi::detail::search
