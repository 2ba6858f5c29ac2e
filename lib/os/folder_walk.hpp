// Finds the game records under a folder.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "hoshi/result.hpp"

namespace hoshi::detail::os {

/// The records under a folder, in the order of their names, in memory that does not grow with
/// their number: a large folder is listed again for each `batch` of names.
///
/// It takes files that end in .sgf or .mgt, and passes over hidden names and links to folders.
class FolderWalk {
 public:
  struct Found {
    std::string path;
    std::optional<Error> error;  ///< For a folder that cannot be listed.
  };

  explicit FolderWalk(const std::string& folder, std::size_t batch = 32768);

  std::optional<Found> next();

 private:
  struct Folder {
    std::string path;                // Ends in "/", as do the names of folders.
    std::vector<std::string> names;  // The next one is at the back.
    std::string last_taken;
    bool listed_to_end = false;
  };

  Result<void> list_next_batch(Folder& folder) const;

  std::size_t batch_;
  std::vector<Folder> open_;
};

bool is_folder(const std::string& path);

}  // namespace hoshi::detail::os
