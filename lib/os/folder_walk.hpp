// Finds the files under a folder.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/result.hpp"

namespace hoshi::detail::os {

/// The files under a folder, in the order of their names. It passes over hidden names and links to
/// folders, and holds the names of the folders that it is in.
class FolderWalk {
 public:
  struct Found {
    std::string path;
    std::optional<Error> error;  ///< It is set if `path` is a folder that cannot be listed.
  };

  FolderWalk(const std::string& folder, bool (*is_wanted)(std::string_view name));

  std::optional<Found> next();

 private:
  struct Folder {
    std::string path;                 // Ends in "/", as do the names of folders.
    std::string names;                // Each ends in a zero byte.
    std::vector<std::size_t> starts;  // Where the remaining names begin; the next is at the back.
    bool is_listed = false;
  };

  Result<void> list(Folder& folder) const;

  bool (*is_wanted_)(std::string_view);
  std::vector<Folder> open_;
};

bool is_folder(const std::string& path);

}  // namespace hoshi::detail::os
