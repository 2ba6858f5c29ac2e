#include "dataset/known_rows.hpp"

#include <cmath>
#include <vector>

#include "dataset/katago_arrays.hpp"
#include "io/decompressor.hpp"
#include "io/zip_directory.hpp"
#include "os/files.hpp"

namespace hoshi::detail::dataset {
namespace {

/// Calls `visit` with each row of `width` floats in the deflated array at `offset`.
template <class Visit>
void for_each_stored_row(const std::string& path, std::uint64_t offset, std::size_t width,
                         Visit visit) {
  const auto inflater = io::Decompressor::of_deflate(io::Input([&](std::span<char> block) {
    const std::size_t length =
        os::read_part(path, offset, block.size())->copy(block.data(), block.size());
    offset += length;
    return Result<std::size_t>(length);
  }));
  io::Input array([&](std::span<char> block) { return inflater->read(block); });
  // The first ten bytes of an .npy file end with the length of the rest of its header.
  array.read(io::read_little_endian(array.read(10)->substr(8), 2)).value();
  for (std::vector<float> row(width);;) {
    const std::string bytes = *array.read(width * sizeof(float));
    if (bytes.empty()) return;
    bytes.copy(reinterpret_cast<char*>(row.data()), bytes.size());
    visit(row);
  }
}

}  // namespace

KnownRows read_known_rows(const std::string& path, const Encoding& encoding,
                          std::uint64_t positions) {
  if (encoding.format == ShardFormat::leela_zero) return {.result = positions};
  // to_npz() puts each member's size in its header, and adds no extra field.
  constexpr std::size_t header_size = 30;
  KnownRows known;
  for (std::uint64_t offset = 0;;) {
    const std::string header = *os::read_part(path, offset, header_size);
    if (header.size() < header_size || !header.starts_with("PK\3\4")) return known;
    const std::string name =
        *os::read_part(path, offset + header_size, io::read_little_endian(header.substr(26), 2));
    offset += header_size + name.size();
    const auto count = [&](std::uint64_t& rows, std::size_t width) {
      for_each_stored_row(path, offset, width,
                          [&](std::span<const float> row) { rows += std::isnan(row[0]) ? 0 : 1; });
    };
    if (name == "result.npy") count(known.result, 1);
    if (name == "score.npy") count(known.score, 1);
    if (name == "ownership.npy") count(known.ownership, encoding.size.points());
    if (name.starts_with(katago_targets_name)) {
      for_each_stored_row(path, offset, katago_target_count,
                          [&](std::span<const float> row) { known.add(known_in_katago_row(row)); });
    }
    offset += io::read_little_endian(header.substr(18), 4);
  }
}

}  // namespace hoshi::detail::dataset
