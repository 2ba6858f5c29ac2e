#include "dataset/known_rows.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "io/decompressor.hpp"
#include "io/zip_directory.hpp"
#include "os/files.hpp"

namespace hoshi::detail::dataset {
namespace {

/// The NaNs in the deflated array at `offset`. Its header is text, which holds none.
std::uint64_t count_unknown(const std::string& path, std::uint64_t offset) {
  const auto inflater = io::Decompressor::of_deflate(io::Input([&](std::span<char> block) {
    const std::size_t length =
        os::read_part(path, offset, block.size())->copy(block.data(), block.size());
    offset += length;
    return Result<std::size_t>(length);
  }));
  io::Input array([&](std::span<char> block) { return inflater->read(block); });
  std::uint64_t count = 0;
  for (std::vector<float> values(4096);;) {
    const std::string bytes = *array.read(values.size() * sizeof(float));
    if (bytes.empty()) return count;
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(float));
    count += std::ranges::count_if(std::span(values).first(bytes.size() / sizeof(float)),
                                   [](float value) { return std::isnan(value); });
  }
}

}  // namespace

KnownRows read_known_rows(const std::string& path, const Encoding& encoding,
                          std::uint64_t positions) {
  if (encoding.format != ShardFormat::npz) return {.result = positions};
  // to_npz() puts each member's size in its header, and adds no extra field.
  constexpr std::size_t header_size = 30;
  KnownRows known;
  for (std::uint64_t offset = 0;;) {
    const std::string header = *os::read_part(path, offset, header_size);
    if (header.size() < header_size || !header.starts_with("PK\3\4")) return known;
    const std::string name =
        *os::read_part(path, offset + header_size, io::read_little_endian(header.substr(26), 2));
    offset += header_size + name.size();
    if (name == "result.npy") known.result = positions - count_unknown(path, offset);
    if (name == "score.npy") known.score = positions - count_unknown(path, offset);
    if (name == "ownership.npy")
      known.ownership = positions - count_unknown(path, offset) / encoding.size.points();
    offset += io::read_little_endian(header.substr(18), 4);
  }
}

}  // namespace hoshi::detail::dataset
