// Reading files, and writing them without losing anything.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "hoshi/result.hpp"

namespace hoshi::detail::os {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Opens a file to read, or standard input for "-". Null on failure, with the reason in errno.
File open_input(const std::string& path);

/// Makes the folder and those above it, unless they are there.
Result<void> make_folder(const std::string& folder);

/// The whole of a file or a pipe; fails beyond `limit` bytes. An error gives the reason, not the
/// path.
Result<std::string> read_file(const std::string& path, std::size_t limit);

/// Up to `length` bytes of a regular file, from `offset` on. An error gives the reason, not the
/// path.
Result<std::string> read_part(const std::string& path, std::uint64_t offset, std::size_t length);

struct WriteOptions {
  bool replace = false;  ///< Otherwise a name that is taken gives `file_exists`.
  bool durable = false;  ///< The content reaches the disk before the name does.
};

/// Writes a hidden temporary file and renames it, so that the file appears whole or not at all.
/// Only a killed process leaves a temporary file behind, and it is always safe to remove one.
std::error_code write_atomically(const std::string& path, std::string_view content,
                                 WriteOptions how = {});

/// Whether a name in a folder is that of such a temporary file.
bool is_temp_file(std::string_view name);

/// Tells from the first 64 KiB of a file whether nothing is lost by replacing it.
using CanOverwrite = std::function<bool(std::string_view head)>;

/// Writes a file, or to a device or pipe. A file that is already there must be empty, have this
/// very content, or pass `can_overwrite`. After a failure it is as it was.
Result<void> write_file(const std::string& path, std::string_view content,
                        const CanOverwrite& can_overwrite = {});

/// Writes a file as `stem` + `extension`, with a number after the stem if that is taken.
/// Returns its path.
Result<std::string> write_new_file(const std::string& stem, const std::string& extension,
                                   std::string_view content);

}  // namespace hoshi::detail::os
