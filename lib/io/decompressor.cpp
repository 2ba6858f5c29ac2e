#include "io/decompressor.hpp"

#include <archive.h>
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::io {
namespace {

constexpr std::string_view ends_early = "it is cut short";

/// libarchive's own gzip filter checks neither the CRC nor the length.
class Inflater final : public Decompressor {
 public:
  Inflater(Input input, bool is_gzip) : input_(std::move(input)), is_gzip_(is_gzip) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream_, is_gzip ? MAX_WBITS + gzip_wrapper : -MAX_WBITS) != Z_OK)
      throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() override { inflateEnd(&stream_); }

  Result<std::size_t> read(std::span<char> block) override {
    stream_.next_out = reinterpret_cast<Bytef*>(block.data());
    stream_.avail_out = static_cast<uInt>(block.size());
    while (stream_.avail_out == block.size()) {
      if (stream_.avail_in == 0) {
        Result<std::string> bytes = input_.read_some();
        if (!bytes) return bytes.error();
        packed_ = std::move(*bytes);
        stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
        stream_.avail_in = static_cast<uInt>(packed_.size());
      }
      if (is_between_members_) {
        if (stream_.avail_in == 0 || !is_gzip_) return 0;
        // Zeros may pad a gzip file, and anything else must be another member.
        while (stream_.avail_in > 0 && *stream_.next_in == 0) ++stream_.next_in, --stream_.avail_in;
        if (stream_.avail_in == 0) continue;
        inflateReset(&stream_);
      }
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status == Z_BUF_ERROR) return damage(ends_early);
      if (status != Z_OK && status != Z_STREAM_END)
        return corruption(stream_.msg != nullptr ? stream_.msg : zError(status));
      is_between_members_ = status == Z_STREAM_END;
    }
    return block.size() - stream_.avail_out;
  }

 private:
  Input input_;
  bool is_gzip_;
  z_stream stream_{};
  std::string packed_;
  bool is_between_members_ = false;
};

/// Reads bzip2, xz and zstd through libarchive.
class FilterReader final : public Decompressor {
 public:
  explicit FilterReader(Input input) : input_(std::move(input)) {}

  Result<std::size_t> read(std::span<char> block) override {
    if (!reader_ && !begin()) return failure();
    const la_ssize_t count = archive_read_data(reader_.get(), block.data(), block.size());
    if (count < 0) return failure();
    return count > 0 ? static_cast<std::size_t>(count) : finish();
  }

 private:
  bool begin() {
    reader_ = {archive_read_new(), archive_read_free};
    for (const auto support : {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd, archive_read_support_format_raw,
                               archive_read_support_format_empty}) {
      support(reader_.get());
    }
    const auto next_block = [](archive* /*reader*/, void* data, const void** block) -> la_ssize_t {
      FilterReader& self = *static_cast<FilterReader*>(data);
      Result<std::string> bytes = self.input_.read_some();
      if (!bytes) return self.input_error_ = bytes.error(), ARCHIVE_FATAL;
      self.packed_ = std::move(*bytes);
      self.given_ += self.packed_.size();
      *block = self.packed_.data();
      return std::ssize(self.packed_);
    };
    archive_entry* entry = nullptr;
    return archive_read_open(reader_.get(), this, nullptr, next_block, nullptr) == ARCHIVE_OK &&
           archive_filter_count(reader_.get()) > 1 &&
           archive_read_next_header(reader_.get(), &entry) == ARCHIVE_OK;
  }

  /// The bzip2 filter takes a later stream with a damaged header for the end.
  Result<std::size_t> finish() {
    const auto left = given_ - static_cast<std::size_t>(archive_filter_bytes(reader_.get(), -1));
    input_.unread(
        std::string_view(packed_).substr(packed_.size() - std::min(left, packed_.size())));
    while (true) {
      const Result<std::string> rest = input_.read_some();
      if (!rest) return rest.error();
      if (rest->empty()) return 0;
      if (rest->find_first_not_of('\0') != std::string::npos)
        return damage("other bytes follow its end");
    }
  }

  Error failure() {
    if (input_error_) return *input_error_;
    const char* const text = archive_error_string(reader_.get());
    const std::string reason = ascii_lower(text != nullptr ? text : "a check failed");
    const bool is_cut = reason.find("truncated") != std::string::npos ||
                        reason.find("no progress") != std::string::npos;
    return is_cut ? damage(ends_early) : corruption(reason);
  }

  Input input_;
  std::string packed_;  // What libarchive was given last.
  std::size_t given_ = 0;
  std::optional<Error> input_error_;
  std::unique_ptr<archive, int (*)(archive*)> reader_{nullptr, nullptr};
};

}  // namespace

Error damage(std::string_view reason) {
  return {fmt::format("cannot unpack the archive, which is damaged: {}", reason),
          ErrorKind::damaged};
}

std::unique_ptr<Decompressor> Decompressor::open(Input input, std::string_view head) {
  if (head.starts_with(gzip_mark)) return std::make_unique<Inflater>(std::move(input), true);
  return std::make_unique<FilterReader>(std::move(input));
}

std::unique_ptr<Decompressor> Decompressor::of_deflate(Input input) {
  return std::make_unique<Inflater>(std::move(input), false);
}

}  // namespace hoshi::detail::io
