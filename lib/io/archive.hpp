// Streams the files of a zip, tar or 7z archive, or the content of a compressed file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/decompressor.hpp"
#include "io/input.hpp"
#include "io/zip_directory.hpp"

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
  Archive(Input input, std::string path, Archive* outer, IsWanted is_wanted);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive() = default;

  const std::string& path() const { return path_; }

  /// The name of the next wanted file, which is empty for the content of a compressed file. Nothing
  /// at the end, and after an error that has been returned. The last checks come at the end.
  Result<std::optional<std::string>> next_file();
  /// The bytes of that file, until the next call of next_file().
  Input content();

  /// Reads on as far as the checksums of what content() has given so far.
  Result<void> verify();

  /// What was given before the latest error, and may be wrong because of it.
  enum class Suspect : std::uint8_t { nothing, file, everything };
  Suspect suspect() const;

 private:
  Result<void> open();
  Result<void> open_container(bool seeks);
  /// Gives libarchive its next block of `input_`.
  std::ptrdiff_t feed(const void** block);
  Result<std::size_t> read(std::span<char> block);
  Result<void> skip_file();
  /// Checks what follows the last entry.
  Result<void> finish();
  /// Reads the rest of `input_`, and notes how far it is from its last byte that is not zero.
  Result<void> drain();
  void note_bytes(std::string_view bytes);
  /// Adds to the bytes unpacked, and fails if they exceed the limit.
  Result<void> count_unpacked(std::uint64_t bytes);
  Error failure(int status);
  int format() const;

  Input packed_input_;
  std::unique_ptr<Decompressor> decompressor_;
  Input input_;  // What the decompressor gives, or else the packed input.
  std::string path_;
  Archive* outermost_;
  IsWanted is_wanted_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{nullptr, nullptr};
  std::optional<Error> input_error_;

  std::string block_;            // What libarchive was given last.
  std::string unconsumed_;       // What it was given and has not yet used.
  std::uint64_t given_ = 0;      // The bytes of `input_` that have been read.
  std::uint64_t last_data_ = 0;  // Only zeros follow this many of them.
  ZipTotals found_;
  std::uint64_t packed_ = 0;
  std::uint64_t unpacked_ = 0;
  bool is_opened_ = false;
  bool in_file_ = false;
  bool is_file_counted_ = false;
  bool has_file_failed_ = false;
  bool ended_ = false;
};

}  // namespace hoshi::detail::io
