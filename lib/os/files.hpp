// Reading files, and writing them without losing anything.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>

#include "hoshi/result.hpp"

namespace hoshi::detail::os {

/// Makes the folder and those above it, unless they are there.
Result<void> make_folder(const std::string& folder);

/// Up to `length` bytes from `offset` on. The error is the system's reason alone.
Result<std::string> read_part(const std::string& path, std::uint64_t offset, std::size_t length);

struct WriteOptions {
  bool replace = false;  ///< Otherwise a name that is taken gives `file_exists`.
  bool durable = false;  ///< The content reaches the disk before the name does.
};

/// Makes a file appear whole or not at all, by way of a hidden draft beside it. Only a process that
/// is killed leaves its draft behind, and anyone may remove a draft at any time.
std::error_code write_atomically(const std::string& path, std::string_view content,
                                 WriteOptions how = {});

/// Whether a name in a folder is that of a draft.
bool is_temp_file(std::string_view name);

/// Tells from the first 64 KiB of a file whether nothing is lost by replacing it.
using CanOverwrite = std::function<bool(std::string_view head)>;

/// Writes a file, or to a device or pipe. A file that is already there must be empty, have this
/// very content, or be `expendable`. After a failure it is as it was.
Result<void> write_file(const std::string& path, std::string_view content,
                        const CanOverwrite& can_overwrite = {});

/// Publishes a file as `stem` + `extension`, with a number after the stem if that is taken.
/// Returns its path.
Result<std::string> write_new_file(const std::string& stem, const std::string& extension,
                                   std::string_view content);

}  // namespace hoshi::detail::os
