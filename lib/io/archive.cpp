#include "io/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <array>
#include <clocale>
#include <filesystem>
#include <utility>

#include "core/text.hpp"
#include "io/charset.hpp"

namespace hoshi::detail::io {
namespace {

constexpr std::size_t block_size = 1 << 16;

/// libarchive converts names to the thread's charset, and drops those that the "C" locale lacks.
int next_header(archive* reader, archive_entry*& entry, std::string& name) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  const int status = archive_read_next_header(reader, &entry);
  const bool has_entry = status == ARCHIVE_OK || status == ARCHIVE_WARN;
  const char* const path = has_entry ? archive_entry_pathname(entry) : nullptr;
  uselocale(before);
  name = path != nullptr ? path : "unnamed.sgf";
  return status;
}

}  // namespace

Archive::Archive(Input input, std::string path, Archive* outer)
    : input_(std::move(input)),
      path_(std::move(path)),
      outermost_(outer != nullptr ? outer->outermost_ : this) {}

Result<void> Archive::open() {
  archive_ = {archive_read_new(), archive_read_free};
  archive* const reader = archive_.get();
  // The streaming zip reader needs no memory for the directory of a million files.
  for (const auto support :
       {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
        archive_read_support_filter_xz, archive_read_support_filter_zstd,
        archive_read_support_format_tar, archive_read_support_format_zip_streamable,
        archive_read_support_format_7zip, archive_read_support_format_rar,
        archive_read_support_format_rar5, archive_read_support_format_empty,
        archive_read_support_format_raw}) {
    support(reader);
  }
  const auto next_block = [](archive* /*reader*/, void* data, const void** block) -> la_ssize_t {
    Archive& self = *static_cast<Archive*>(data);
    Result<std::string> bytes = self.input_.read(block_size);
    if (!bytes) {
      self.input_error_ = bytes.error();
      return ARCHIVE_FATAL;
    }
    self.block_ = std::move(*bytes);
    *block = self.block_.data();
    return std::ssize(self.block_);
  };

  const Result<std::string_view> head = input_.peek(seven_zip_mark.size());
  const bool seeks = head && *head == seven_zip_mark;
  if (std::error_code ignored;
      seeks && (outermost_ != this || !std::filesystem::is_regular_file(path_, ignored))) {
    ended_ = true;
    return Error{"a 7z archive cannot be read from a pipe or another archive: name it as a file",
                 ErrorKind::unsupported};
  }
  const int status = seeks ? archive_read_open_filename(reader, path_.c_str(), block_size)
                           : archive_read_open(reader, this, nullptr, next_block, nullptr);
  if (status != ARCHIVE_OK) return failure(ARCHIVE_FATAL);
  return {};
}

Result<std::optional<std::string>> Archive::next_file() {
  if (!archive_) {
    if (const Result<void> opened = open(); !opened) return opened.error();
  }
  // Nothing follows the content of a compressed file, so the rest of that need not be unpacked.
  if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) ended_ = true;
  const auto is_open = [&] { return !ended_ && !outermost_->ended_; };
  while (is_open()) {
    // A file that is passed over is unpacked all the same, and counts towards the limit.
    for (std::array<char, block_size> block; in_file_;) {
      if (const Result<std::size_t> count = read(block); !count && !is_open()) return count.error();
    }
    archive_entry* entry = nullptr;
    std::string name;
    const int status = next_header(archive_.get(), entry, name);
    if (status == ARCHIVE_EOF) break;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return failure(ARCHIVE_FATAL);
    if (const Result<void> counted = count_unpacked(archive_header_size); !counted)
      return counted.error();
    in_file_ = true;
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) {
      if (archive_filter_count(archive_.get()) == 1) return failure(ARCHIVE_FATAL);
      return std::optional(std::string());
    }
    if (archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr &&
        !name.empty())
      return std::optional(name);
  }
  ended_ = true;
  return std::optional<std::string>();
}

Input Archive::content() {
  return Input([this](std::span<char> block) { return read(block); });
}

Result<std::size_t> Archive::read(std::span<char> block) {
  if (!in_file_) return 0;
  const la_ssize_t count = archive_read_data(archive_.get(), block.data(), block.size());
  in_file_ = count > 0;
  if (count < 0) return failure(static_cast<int>(count));
  if (const Result<void> counted = count_unpacked(count); !counted) return counted.error();
  return static_cast<std::size_t>(count);
}

Result<void> Archive::count_unpacked(std::uint64_t bytes) {
  const auto packed =
      static_cast<std::uint64_t>(archive_filter_bytes(outermost_->archive_.get(), -1));
  outermost_->unpacked_ += bytes;
  if (outermost_->unpacked_ <= max_unpacked_bytes + max_unpacked_ratio * packed) return {};
  outermost_->ended_ = true;
  in_file_ = false;
  return Error{fmt::format("the archive unpacks to more than {} MiB and {} times its size: if you "
                           "trust it, unpack it first",
                           max_unpacked_bytes >> 20, max_unpacked_ratio),
               ErrorKind::limit_exceeded};
}

Error Archive::failure(int status) {
  ended_ = ended_ || status == ARCHIVE_FATAL;
  if (input_error_) return *input_error_;
  const char* const reason = archive_error_string(archive_.get());
  return {fmt::format("cannot unpack it: {}", reason != nullptr ? printable(to_utf8(trim(reason)))
                                                                : "it is damaged or cut short"),
          ErrorKind::malformed_input};
}

}  // namespace hoshi::detail::io
