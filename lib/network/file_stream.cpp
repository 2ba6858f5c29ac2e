#include "network/file_stream.hpp"

#include <zlib.h>

#include <utility>

namespace hoshi::detail::network {

FileStream::FileStream(io::Input input) {
  const std::string head(*input.peek(io::gzip_mark.size()));
  if (head == io::gzip_mark) {
    gzip_ = io::Decompressor::open(std::move(input), head);
  } else {
    plain_.emplace(std::move(input));
  }
}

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
  constexpr std::size_t block_bytes = 1 << 16;
  if (gzip_) {
    block_.resize(block_bytes);
    const Result<std::size_t> count = gzip_->read(block_);
    if (!count && count.error().kind == ErrorKind::damaged) {
      throw BadResult({gzip_->is_corrupt() ? "its gzip data is damaged: copy or download it again"
                                           : "it is cut short: copy or download it again",
                       ErrorKind::malformed_input});
    }
    block_.resize(*count);
  } else {
    block_ = *plain_->read(block_bytes);
  }
  checksum_ = static_cast<std::uint32_t>(
      crc32_z(checksum_, reinterpret_cast<const Bytef*>(block_.data()), block_.size()));
  unread_ = block_;
}

}  // namespace hoshi::detail::network
