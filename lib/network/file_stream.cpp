#include "network/file_stream.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace hoshi::detail::network {
namespace {

constexpr std::size_t block_bytes = 1 << 16;
constexpr int gzip_window_bits = 16 + MAX_WBITS;

Bytef* zlib_bytes(std::string& text) { return reinterpret_cast<Bytef*>(text.data()); }

}  // namespace

FileStream::FileStream(io::Input input) : input_(std::move(input)) {
  compressed_ = *input_.peek(2) == "\x1f\x8b";
  if (inflateInit2(&inflater_, gzip_window_bits) != Z_OK) throw std::bad_alloc();
}

FileStream::~FileStream() { inflateEnd(&inflater_); }

std::optional<char> FileStream::peek() {
  if (unread_.empty()) refill();
  if (unread_.empty()) return std::nullopt;
  return unread_.front();
}

bool FileStream::read(std::span<char> bytes) {
  while (!bytes.empty() && peek()) {
    const std::size_t length = unread_.copy(bytes.data(), bytes.size());
    unread_.remove_prefix(length);
    bytes = bytes.subspan(length);
  }
  return bytes.empty();
}

void FileStream::refill() {
  if (compressed_) {
    inflate_block();
  } else {
    block_ = *input_.read(block_bytes);
  }
  checksum_ = static_cast<std::uint32_t>(crc32_z(checksum_, zlib_bytes(block_), block_.size()));
  unread_ = block_;
}

void FileStream::inflate_block() {
  block_.resize(block_bytes);
  inflater_.next_out = zlib_bytes(block_);
  inflater_.avail_out = block_bytes;
  while (inflater_.avail_out == block_bytes) {
    if (inflater_.avail_in == 0) {
      compressed_block_ = *input_.read(block_bytes);
      inflater_.next_in = zlib_bytes(compressed_block_);
      inflater_.avail_in = static_cast<uInt>(compressed_block_.size());
    }
    if (inflater_.avail_in == 0 && !inside_member_) break;

    const int status = inflate(&inflater_, Z_NO_FLUSH);
    inside_member_ = status != Z_STREAM_END;
    if (status == Z_STREAM_END) {
      inflateReset(&inflater_);
    } else if (status != Z_OK) {
      throw BadResult({status == Z_BUF_ERROR
                           ? "it is cut short: copy or download it again"
                           : "its gzip data is damaged: copy or download it again",
                       ErrorKind::malformed_input});
    }
  }
  block_.resize(block_bytes - inflater_.avail_out);
}

}  // namespace hoshi::detail::network
