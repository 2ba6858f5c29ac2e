#include "io/record_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/text.hpp"
#include "hoshi/sgf.hpp"
#include "io/server_formats.hpp"
#include "io/sgf/record.hpp"
#include "os/files.hpp"

namespace hoshi::detail::io {
namespace {

constexpr std::string_view record_extensions = ".sgf, .sgfs, .mgt, .gib, .ngf, .ugf or .ugi";

bool has_extension(std::string_view name, std::initializer_list<std::string_view> extensions) {
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](std::string_view end) { return name.ends_with(end); });
}

/// Returns the name in lower case, without the extension of a compression.
std::string uncompressed_name(std::string_view name) {
  const std::string lower = ascii_lower(name);
  return has_extension(lower, {".gz", ".bz2", ".xz", ".zst"}) ? lower.substr(0, lower.rfind('.'))
                                                              : lower;
}

bool is_named_as_container(std::string_view uncompressed) {
  return has_extension(uncompressed,
                       {".zip", ".7z", ".rar", ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst"});
}

/// Whether a file that does not begin as an archive must be one all the same. A browser may
/// decompress a record and keep its name.
bool has_lost_its_mark(std::string_view path, std::string_view head, bool is_decompressed) {
  const std::string name = uncompressed_name(path);
  if (is_named_as_container(name)) return true;
  if (is_decompressed || name.size() == path.size() || charset_of_bom(head)) return false;
  const auto is_binary = [](unsigned char c) { return c < '\t'; };
  return head.size() < gzip_mark.size() + 1 || std::ranges::any_of(head, is_binary);
}

/// Whether a file in a folder or an archive is read.
bool may_hold_records(std::string_view path) {
  const std::string name = uncompressed_name(path.substr(path.rfind('/') + 1));
  return !name.starts_with('.') &&
         (is_named_as_container(name) ||
          has_extension(name, {".sgf", ".sgfs", ".mgt", ".gib", ".ngf", ".ugf", ".ugi"}));
}

RecordSource::Item failure(const std::string& path, const Error& error) {
  return {{path}, [error] { return error; }};
}

Error cannot_read() {
  return {"cannot read it: " + std::generic_category().message(errno), ErrorKind::io};
}

/// Opens a file, or standard input for "-".
Result<Input> open_file(const std::string& path) {
  os::File opened = os::open_input(path);
  if (!opened) return cannot_read();
  return Input([file = std::shared_ptr<std::FILE>(std::move(opened))](
                   std::span<char> block) -> Result<std::size_t> {
    if (std::feof(file.get()) != 0) return 0;
    const std::size_t length = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) return cannot_read();
    return length;
  });
}

/// The games of an archive are numbered on through its files.
Result<Record> read_game(const std::string& path, std::uint64_t game, const std::string& charset) {
  Result<Input> input = open_file(path);
  if (!input) return input.error();
  RecordSource source(std::move(*input), path, charset);
  std::uint64_t count = 0;
  while (const auto item = source.next()) {
    if (item->origin.game > 0 && ++count != game) continue;
    Result<Record> record = item->parse();
    if (!record && item->origin.game == 0) return record;
    const Result<void> sound = source.verify();
    return sound ? std::move(record) : sound.error();
  }
  return Error{count == 0 ? "it holds no game"
                          : fmt::format("there is no game {}: use 1 to {}", game, count)};
}

}  // namespace

RecordSource::RecordSource(Input input, const std::string& name, std::string charset)
    : charset_(std::move(charset)) {
  pending_ = open(std::move(input), name);
}

std::optional<RecordSource::Item> RecordSource::next() {
  std::optional<Item> item = std::exchange(pending_, std::nullopt);
  while (!item) {
    if (auto tree = stream_ ? stream_->next() : std::nullopt) {
      Origin origin{stream_path_, stream_->game()};
      origin.in_collection = origin.game > 1 || stream_->has_more();
      item = {origin, [tree = std::move(*tree)] { return tree ? to_record(*tree) : tree.error(); }};
      break;
    }
    stream_.reset();
    if (archives_.empty() && !walk_ && paths_.empty()) return std::nullopt;
    item = archives_.empty() ? open_next_path() : open_next_in_archive();
  }
  expects_a_record_ = false;
  if (item->origin.game == 0) item->origin.suspects = count_suspects();
  item->origin.index = items_++;
  return item;
}

std::uint64_t RecordSource::count_suspects() const {
  for (const auto& [archive, first_item, first_item_of_file] : archives_) {
    if (archive->suspect() == Archive::Suspect::everything) return items_ - first_item;
    if (archive->suspect() == Archive::Suspect::file) return items_ - first_item_of_file;
  }
  return 0;
}

Result<void> RecordSource::verify() {
  // The stream may have met an error in looking ahead.
  if (auto error = stream_ ? stream_->failure() : std::nullopt;
      error && error->kind == ErrorKind::damaged)
    return *error;
  for (stream_.reset(); !archives_.empty(); archives_.pop_back()) {
    if (Result<void> sound = archives_.back().archive->verify(); !sound) return sound;
  }
  return {};
}

std::optional<RecordSource::Item> RecordSource::open_next_path() {
  std::optional<os::FolderWalk::Found> found;
  if (walk_) {
    found = walk_->next();
    if (!found) return walk_.reset(), std::nullopt;
  } else {
    const std::string& path = paths_.front();
    paths_ = paths_.subspan(1);
    found = path == "-" || !os::is_folder(path) ? os::FolderWalk::Found{path}
                                                : walk_.emplace(path, may_hold_records).next();
    if (!found)
      return failure(path, {fmt::format("the folder holds no {} file", record_extensions)});
  }
  expects_a_record_ = !walk_;
  Result<Input> input = found->error ? *found->error : open_file(found->path);
  return input ? open(std::move(*input), found->path) : failure(found->path, input.error());
}

std::optional<RecordSource::Item> RecordSource::open_next_in_archive() {
  Archive& archive = *archives_.back().archive;
  const std::string path = archive.path();
  const Result<std::optional<std::string>> file = archive.next_file();
  if (!file) return failure(path, file.error());
  if (const std::optional<std::string>& name = *file) {
    archives_.back().first_item_of_file = items_;
    return open(archive.content(), name->empty() ? path : path + '!' + *name, name->empty());
  }
  archives_.pop_back();
  if (!archives_.empty() || !expects_a_record_) return std::nullopt;
  return failure(path, {fmt::format("the archive holds no {} file", record_extensions)});
}

std::optional<RecordSource::Item> RecordSource::open(Input input, const std::string& path,
                                                     bool is_decompressed) {
  const Result<std::string_view> head = input.peek(archive_header_size);
  if (!head) return failure(path, head.error());
  if (is_archive(*head)) {
    if (archives_.size() == max_archive_nesting) {
      return failure(path,
                     {fmt::format("archives are nested more than {} deep", max_archive_nesting),
                      ErrorKind::limit_exceeded});
    }
    Archive* const outer = archives_.empty() ? nullptr : archives_.back().archive.get();
    archives_.push_back({std::make_unique<Archive>(std::move(input), path, outer, may_hold_records),
                         items_, items_});
    return std::nullopt;
  }
  if (has_lost_its_mark(path, *head, is_decompressed))
    return failure(path, damage("it does not begin as its name says"));
  const std::optional<ServerFormat> format = server_format_of(uncompressed_name(path), *head);
  if (!format) {
    stream_.emplace(std::move(input), charset_);
    stream_path_ = path;
    return std::nullopt;
  }
  Result<std::string> bytes = input.read(max_sgf_game_bytes + 1);
  if (!bytes) return failure(path, bytes.error());
  if (bytes->size() > max_sgf_game_bytes) {
    return failure(path, {fmt::format("this game is larger than {} MiB", max_sgf_game_bytes >> 20),
                          ErrorKind::limit_exceeded});
  }
  const Origin origin{path, 1};
  return Item{origin, [bytes = std::move(*bytes), format = *format, charset = charset_] {
                return parse_server_record(bytes, format, charset);
              }};
}

}  // namespace hoshi::detail::io

namespace hoshi {

Result<Record> load_sgf(const std::string& path, std::uint64_t game, std::string_view charset) {
  const Result<std::string> encoding = detail::io::parse_charset(charset);
  if (!encoding) return encoding.error();
  Result<Record> record = detail::io::read_game(path, game, *encoding);
  if (record) return record;
  return Error{fmt::format("{}: {}", path, record.error().message), record.error().kind};
}

}  // namespace hoshi
