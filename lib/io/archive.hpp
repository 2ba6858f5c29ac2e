// Streams the files of a zip, tar or 7z archive, or the content of a compressed file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/input.hpp"

struct archive;

namespace hoshi::detail::io {

inline constexpr std::size_t max_archive_nesting = 4;
/// An archive, with those inside it, may unpack to `max_unpacked_bytes` plus `max_unpacked_ratio`
/// times the bytes that have been read of it.
inline constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{512} << 20;
inline constexpr std::uint64_t max_unpacked_ratio = 200;

class Archive {
 public:
  /// `outer` is the archive that holds it, if any. 7z cannot be streamed, and is opened by `path`.
  Archive(Input input, std::string path, Archive* outer);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive() = default;

  const std::string& path() const { return path_; }

  /// The name of the next file, which is empty for the content of a compressed file. Nothing at the
  /// end, and after an error that has been returned.
  Result<std::optional<std::string>> next_file();
  /// The bytes of that file, until the next call of next_file().
  Input content();

 private:
  Result<void> open();
  Result<std::size_t> read(std::span<char> block);
  /// Adds to the bytes unpacked, and fails if they exceed the limit.
  Result<void> count_unpacked(std::uint64_t bytes);
  Error failure(int status);

  Input input_;
  std::string path_;
  Archive* outermost_;
  std::string block_;  // What libarchive was given last.
  std::optional<Error> input_error_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{nullptr, nullptr};
  std::uint64_t unpacked_ = 0;
  bool in_file_ = false;
  bool ended_ = false;
};

}  // namespace hoshi::detail::io
