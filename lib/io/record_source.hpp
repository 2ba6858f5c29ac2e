// Finds the games in files, folders and archives, one at a time and in flat memory.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hoshi/record.hpp"
#include "io/archive.hpp"
#include "io/record_pipeline.hpp"
#include "io/sgf/stream.hpp"
#include "os/folder_walk.hpp"

namespace hoshi::detail::io {

class RecordSource {
 public:
  /// A game, or an error in its place. Most of the work is left to `parse`, which any thread may
  /// call.
  struct Item {
    Origin origin;
    std::function<Result<Record>()> parse;
  };

  /// `paths` must outlive it, and "-" is standard input. `charset` is from parse_charset().
  RecordSource(std::span<const std::string> paths, std::string charset)
      : paths_(paths), charset_(std::move(charset)) {}
  /// The games in one file's bytes.
  RecordSource(Input input, const std::string& name, std::string charset);

  std::optional<Item> next();
  /// Reads on as far as the checksums that cover the latest game. Nothing can be read after that.
  Result<void> verify();

 private:
  struct OpenArchive {
    std::unique_ptr<Archive> archive;
    std::uint64_t first_item;  // The index of the first item from it, and from its current file.
    std::uint64_t first_item_of_file;
  };

  std::uint64_t count_suspects() const;
  // Each of these gives an item, or opens something that next() reads from.
  std::optional<Item> open_next_path();
  std::optional<Item> open_next_in_archive();
  std::optional<Item> open(Input input, const std::string& path, bool is_decompressed = false);

  std::span<const std::string> paths_;
  std::string charset_;
  std::optional<os::FolderWalk> walk_;
  std::vector<OpenArchive> archives_;  // The innermost is last.
  // The open archive was named by the user, and has given no record yet.
  bool expects_a_record_ = false;
  std::optional<SgfStream> stream_;
  std::string stream_path_;
  std::optional<Item> pending_;
  std::uint64_t items_ = 0;
};

}  // namespace hoshi::detail::io
