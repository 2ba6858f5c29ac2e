#include "dataset/npz_writer.hpp"

#include <fmt/format.h>

#include "dataset/crc32.hpp"

namespace hoshi::detail::dataset {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view final_block = "\3\0"sv;
constexpr std::uint64_t zip_limit = 0xffff'ffff;

/// The lowest bytes of a number, lowest first.
std::string little_endian(std::uint64_t value, int bytes) {
  std::string text;
  for (int byte = 0; byte < bytes; ++byte) text += static_cast<char>(value >> 8 * byte);
  return text;
}

std::string u16(std::uint64_t value) { return little_endian(value, 2); }
std::string u32(std::uint64_t value) { return little_endian(value, 4); }

/// Chunks that make one deflate stream.
struct Stream {
  std::vector<const DeflateChunk*> chunks;
  std::uint64_t size = final_block.size();
  std::uint64_t uncompressed_size = 0;
  std::uint32_t crc = 0;

  void add(const DeflateChunk& chunk) {
    chunks.push_back(&chunk);
    size += chunk.bytes.size();
    uncompressed_size += chunk.uncompressed_size;
    crc = joined_checksum(crc, chunk.crc, chunk.uncompressed_size);
  }

  void append_to(std::string& file) const {
    for (const DeflateChunk* chunk : chunks) file += chunk->bytes;
    file += final_block;
  }
};

/// Version 1.0 of the format, padded so that the data begins at a multiple of 64 bytes.
std::string npy_header(const NpyArray& array) {
  constexpr std::string_view magic = "\x93NUMPY\1\0"sv;
  constexpr std::size_t alignment = 64;
  std::string shape;
  for (const std::uint64_t side : array.shape) shape += fmt::format("{},", side);
  std::string text =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({})}}", array.type, shape);
  text.append(-(magic.size() + 2 + text.size() + 1) % alignment, ' ').push_back('\n');
  return std::string(magic) + u16(text.size()) + text;
}

/// The fields that a member's two headers share.
std::string zip_fields(const Stream& stream, std::string_view name) {
  constexpr int version_needed = 20;
  constexpr int deflated = 8;
  constexpr int first_of_january_1980 = 0x21;
  return u16(version_needed) + u16(0) + u16(deflated) + u16(0) + u16(first_of_january_1980) +
         u32(stream.crc) + u32(stream.size) + u32(stream.uncompressed_size) + u16(name.size()) +
         u16(0);
}

std::string gzip_header(char flags) {
  return std::string("\x1f\x8b\x08") + flags + u32(0) + u16(0xff00);  // No time, no system.
}

}  // namespace

Result<std::string> to_npz(std::span<const NpyArray> arrays, std::string_view comment) {
  constexpr int made_on_unix = 0x0314;
  constexpr std::uint64_t regular_file = 0100644U << 16;
  constexpr std::size_t room_for_headers = 512;
  std::size_t size = room_for_headers + comment.size();
  for (const NpyArray& array : arrays) {
    size += room_for_headers;
    for (const DeflateChunk* chunk : array.data) size += chunk->bytes.size();
  }

  std::string file;
  std::string directory;
  file.reserve(size);
  for (const NpyArray& array : arrays) {
    const DeflateChunk header = stored_chunk(npy_header(array));
    Stream stream;
    stream.add(header);
    for (const DeflateChunk* chunk : array.data) stream.add(*chunk);
    if (size >= zip_limit || stream.uncompressed_size >= zip_limit)
      return Error{"it comes to 4 GiB", ErrorKind::limit_exceeded};

    const std::string name = fmt::format("{}.npy", array.name);
    const std::string fields = zip_fields(stream, name);
    directory.append("PK\1\2" + u16(made_on_unix)).append(fields);
    directory.append(u16(0) + u16(0) + u16(0) + u32(regular_file) + u32(file.size())).append(name);
    file.append("PK\3\4").append(fields).append(name);
    stream.append_to(file);
  }
  const std::string end = "PK\5\6" + u16(0) + u16(0) + u16(arrays.size()) + u16(arrays.size()) +
                          u32(directory.size()) + u32(file.size()) + u16(comment.size());
  file.append(directory).append(end).append(comment);
  return file;
}

std::string to_gzip(std::span<const DeflateChunk* const> data, std::string_view comment) {
  constexpr char has_comment = 0x10;
  Stream stream;
  for (const DeflateChunk* chunk : data) stream.add(*chunk);
  std::string file = gzip_header(0);
  stream.append_to(file);
  file += u32(stream.crc) + u32(stream.uncompressed_size) + gzip_header(has_comment);
  file.append(comment).append(gzip_ending);
  return file;
}

}  // namespace hoshi::detail::dataset
