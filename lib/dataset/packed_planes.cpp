#include "dataset/packed_planes.hpp"

#include "batch/layout_table.hpp"
#include "dataset/differences.hpp"

namespace hoshi::detail::dataset {
namespace {

int bits_per_plane(const Encoding& encoding) {
  const int points = encoding.frame().points();
  return encoding.format == ShardFormat::npz ? points : (points + 7) / 8 * 8;
}

}  // namespace

std::size_t packed_bytes(const Encoding& encoding) {
  return (batch::plane_count(encoding.layout) * bits_per_plane(encoding) + 7) / 8;
}

PackedPlanes::PackedPlanes(const Encoding& encoding, BoardSize size, Symmetry symmetry)
    : bits_(batch::element_count(encoding.layout, size)) {
  const BoardSize frame = encoding.frame();
  const int points = size.points();
  for (int action = 0; action < points; ++action)
    places_.push_back(frame.index(symmetry(size.point(action), size)));
  places_.push_back(frame.points());

  const int planes = batch::plane_count(encoding.layout);
  const int plane_bits = bits_per_plane(encoding);
  const bool planes_last = batch::table_of(encoding.layout).planes_last;
  for (int plane = 0; plane < planes; ++plane) {
    for (int action = 0; action < points; ++action) {
      const int place = places_[action];
      bits_[planes_last ? action * planes + plane : plane * points + action] =
          static_cast<std::uint16_t>(planes_last ? place * planes + plane
                                                 : plane * plane_bits + place);
    }
  }
  rows_.black = rows_.white = std::vector<std::uint8_t>(packed_bytes(encoding));
}

std::span<const std::uint8_t> PackedPlanes::flip(Color mover,
                                                 std::span<const std::uint32_t> elements) {
  const std::span<const std::uint16_t> bits = bits_;
  const std::span<std::uint8_t> row = rows_[mover];
  for (const std::uint32_t element : elements)
    row[bits[element] / 8] ^= static_cast<std::uint8_t>(0x80 >> bits[element] % 8);
  return row;
}

std::span<const std::uint32_t> RowChanges::advance(Color mover, std::vector<std::uint8_t>& row) {
  std::vector<std::uint8_t>& last = last_[mover];
  last.resize(row.size());
  last.swap(row);
  return find_differences(bytes_of(last), bytes_of(row).data(), changes_);
}

}  // namespace hoshi::detail::dataset
