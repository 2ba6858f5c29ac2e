#include "io/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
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
int next_header(archive* reader, archive_entry*& entry, std::optional<std::string>& name) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  const int status = archive_read_next_header(reader, &entry);
  const bool has_entry = status == ARCHIVE_OK || status == ARCHIVE_WARN;
  const char* const path = has_entry ? archive_entry_pathname(entry) : nullptr;
  uselocale(before);
  if (path != nullptr) name = path;
  return status;
}

}  // namespace

Archive::Archive(Input input, std::string path, Archive* outer, IsWanted is_wanted)
    : packed_input_(std::move(input)),
      input_([this](std::span<char> block) {
        Result<std::size_t> length = packed_input_.read_some(block);
        if (length) packed_ += *length;
        return length;
      }),
      path_(std::move(path)),
      outermost_(outer != nullptr ? outer->outermost_ : this),
      is_wanted_(is_wanted) {}

Result<void> Archive::open() {
  Result<std::string_view> head = input_.peek(archive_header_size);
  if (head && is_compressed(*head)) {
    const std::string mark(*head);
    decompressor_ = Decompressor::open(std::move(input_), mark);
    input_ = Input([this](std::span<char> block) { return decompressor_->read(block); });
    head = input_.peek(archive_header_size);
  }
  if (!head) return head.error();
  if (!is_container(*head)) return {};

  const bool seeks = head->starts_with(seven_zip_mark);
  if (std::error_code ignored; seeks && (outermost_ != this || decompressor_ ||
                                         !std::filesystem::is_regular_file(path_, ignored))) {
    return Error{"a 7z archive cannot be read from a pipe or another archive: name it as a file",
                 ErrorKind::unsupported};
  }
  return open_container(seeks);
}

Result<void> Archive::open_container(bool seeks) {
  archive_ = {archive_read_new(), archive_read_free};
  archive* const reader = archive_.get();
  // The streaming zip reader needs no memory for the directory of a million files.
  for (const auto support :
       {archive_read_support_format_tar, archive_read_support_format_zip_streamable,
        archive_read_support_format_7zip, archive_read_support_format_rar,
        archive_read_support_format_rar5}) {
    support(reader);
  }
  const auto next_block = [](archive* /*reader*/, void* self, const void** block) -> la_ssize_t {
    return static_cast<Archive*>(self)->feed(block);
  };
  const int status = seeks ? archive_read_open_filename(reader, path_.c_str(), block_size)
                           : archive_read_open(reader, this, nullptr, next_block, nullptr);
  if (status != ARCHIVE_OK) return failure(ARCHIVE_FATAL);
  return {};
}

std::ptrdiff_t Archive::feed(const void** block) {
  Result<std::string> bytes = input_error_ ? *input_error_ : input_.read_some();
  if (!bytes) {
    input_error_ = bytes.error();
    return ARCHIVE_FATAL;
  }
  const auto consumed = std::max<la_int64_t>(archive_filter_bytes(archive_.get(), -1), 0);
  unconsumed_.erase(0, unconsumed_.size() - std::min(given_ - consumed, unconsumed_.size()));
  block_ = std::move(*bytes);
  unconsumed_ += block_;
  note_bytes(block_);
  *block = block_.data();
  return std::ssize(block_);
}

void Archive::note_bytes(std::string_view bytes) {
  const std::size_t last = bytes.find_last_not_of('\0');
  if (last != std::string_view::npos) last_data_ = given_ + last + 1;
  given_ += bytes.size();
}

int Archive::format() const { return archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK; }

Result<std::optional<std::string>> Archive::next_file() {
  if (!std::exchange(is_opened_, true)) {
    if (const Result<void> opened = open(); !opened) return ended_ = true, opened.error();
    in_file_ = !archive_;
    if (in_file_) return std::optional(std::string());
  }
  while (!ended_ && !outermost_->ended_) {
    // A file that is passed over is unpacked all the same, and counts towards the limit.
    if (const Result<void> skipped = skip_file(); !skipped) return skipped.error();
    has_file_failed_ = false;
    if (!archive_) break;
    archive_entry* entry = nullptr;
    std::optional<std::string> path;
    const int status = next_header(archive_.get(), entry, path);
    if (status == ARCHIVE_EOF) {
      ended_ = true;
      if (const Result<void> finished = finish(); !finished) return finished.error();
      break;
    }
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return failure(ARCHIVE_FATAL);
    if (const Result<void> counted = count_unpacked(archive_header_size); !counted)
      return counted.error();
    in_file_ = true;
    if (!path) found_.wanted.reset();
    const std::string name = path.value_or("unnamed.sgf");
    is_file_counted_ = found_.add(name, is_wanted_);
    if (archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr &&
        is_wanted_(name))
      return std::optional(name);
  }
  ended_ = true;
  return std::optional<std::string>();
}

Result<void> Archive::skip_file() {
  for (std::array<char, block_size> block; in_file_;) {
    const Result<std::size_t> count = read(block);
    // Nothing is lost with an unwanted file that cannot be unpacked, as long as the rest can.
    if (!count && (ended_ || outermost_->ended_ || is_file_counted_)) return count.error();
  }
  return {};
}

Result<void> Archive::finish() {
  if (input_error_) return *input_error_;
  if (format() == ARCHIVE_FORMAT_7ZIP) return {};
  if (format() == ARCHIVE_FORMAT_ZIP) {
    const std::uint64_t left = given_ - archive_filter_bytes(archive_.get(), -1);
    input_.unread(std::string_view(unconsumed_)
                      .substr(unconsumed_.size() - std::min(left, unconsumed_.size())));
    if (Result<void> listed = check_zip_directory(input_, found_, is_wanted_); !listed)
      return listed;
  }
  if (Result<void> drained = drain(); !drained || format() != ARCHIVE_FORMAT_TAR) return drained;
  // libarchive takes a header of zeros for the end of a tar, and the end of the input too.
  const auto end = static_cast<std::uint64_t>(archive_read_header_position(archive_.get()));
  if (last_data_ > end) return damage("a header is blank, or more files follow its end");
  if (given_ < end + archive_header_size) return damage("it is cut short");
  return {};
}

Result<void> Archive::drain() {
  while (true) {
    const Result<std::string> bytes = input_.read_some();
    if (!bytes) return bytes.error();
    if (bytes->empty()) return {};
    note_bytes(*bytes);
    if (Result<void> counted = count_unpacked(bytes->size()); !counted) return counted;
  }
}

Result<void> Archive::verify() {
  if (Result<void> skipped = skip_file(); !skipped || !decompressor_ || ended_) return skipped;
  ended_ = true;
  return input_error_ ? *input_error_ : drain();
}

Archive::Suspect Archive::suspect() const {
  if (decompressor_ && decompressor_->is_corrupt()) return Suspect::everything;
  return has_file_failed_ ? Suspect::file : Suspect::nothing;
}

Input Archive::content() {
  return Input([this](std::span<char> block) { return read(block); });
}

Result<std::size_t> Archive::read(std::span<char> block) {
  if (!in_file_) return 0;
  in_file_ = false;
  std::size_t length = 0;
  if (archive_) {
    const la_ssize_t count = archive_read_data(archive_.get(), block.data(), block.size());
    if (count < 0) {
      has_file_failed_ = true;
      found_.bytes.reset();
      return failure(static_cast<int>(count));
    }
    length = static_cast<std::size_t>(count);
    if (is_file_counted_ && found_.bytes) *found_.bytes += length;
  } else {
    const Result<std::size_t> count = input_.read_some(block);
    if (!count) return ended_ = true, count.error();
    length = *count;
  }
  if (const Result<void> counted = count_unpacked(length); !counted) return counted.error();
  in_file_ = length > 0;
  return length;
}

Result<void> Archive::count_unpacked(std::uint64_t bytes) {
  Archive& whole = *outermost_;
  const bool is_7z = whole.archive_ && whole.format() == ARCHIVE_FORMAT_7ZIP;
  const std::uint64_t packed =
      is_7z ? archive_filter_bytes(whole.archive_.get(), -1) : whole.packed_;
  whole.unpacked_ += bytes;
  if (whole.unpacked_ <= max_unpacked_bytes + max_unpacked_ratio * packed) return {};
  whole.ended_ = true;
  return Error{fmt::format("the archive unpacks to more than {} MiB and {} times its size: if you "
                           "trust it, unpack it first",
                           max_unpacked_bytes >> 20, max_unpacked_ratio),
               ErrorKind::limit_exceeded};
}

Error Archive::failure(int status) {
  ended_ = ended_ || status == ARCHIVE_FATAL;
  if (input_error_) return ended_ = true, *input_error_;
  const char* const text = archive_error_string(archive_.get());
  const std::string reason = text != nullptr ? printable(to_utf8(trim(text))) : "it is cut short";
  // A flipped bit inside the compression can break a header long before the checksum is reached.
  if (ended_ && decompressor_) {
    if (const Result<void> drained = drain(); !drained) return drained.error();
  }
  return damage(reason);
}

}  // namespace hoshi::detail::io
