#include "os/folder_walk.hpp"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <utility>

namespace hoshi::detail::os {
namespace {

namespace fs = std::filesystem;

/// The entry's name, with a "/" for a folder; empty if the walk passes over it.
std::string name_to_visit(const fs::directory_entry& entry, bool (*is_wanted)(std::string_view)) {
  std::error_code ignored;
  const std::string& path = entry.path().native();
  std::string name = path.substr(path.rfind('/') + 1);
  if (name.starts_with('.')) return {};
  if (entry.is_directory(ignored)) return entry.is_symlink(ignored) ? "" : name + '/';
  if (!is_wanted(name)) return {};
  // Opening a pipe would wait for ever. A broken link is kept, to be reported.
  return entry.is_regular_file(ignored) || !entry.exists(ignored) ? name : "";
}

}  // namespace

FolderWalk::FolderWalk(const std::string& folder, bool (*is_wanted)(std::string_view name))
    : is_wanted_(is_wanted), open_{{folder.ends_with('/') ? folder : folder + '/'}} {}

std::optional<FolderWalk::Found> FolderWalk::next() {
  while (!open_.empty()) {
    Folder& folder = open_.back();
    if (!std::exchange(folder.is_listed, true)) {
      if (const Result<void> listed = list(folder); !listed) {
        Found failure{folder.path, listed.error()};
        open_.pop_back();
        return failure;
      }
    }
    if (folder.starts.empty()) {
      open_.pop_back();
      continue;
    }
    std::string path = folder.path + &folder.names[folder.starts.back()];
    folder.starts.pop_back();
    if (!path.ends_with('/')) return Found{std::move(path)};
    open_.push_back({std::move(path)});
  }
  return std::nullopt;
}

Result<void> FolderWalk::list(Folder& folder) const {
  std::error_code error;
  for (fs::directory_iterator entry(folder.path, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = name_to_visit(*entry, is_wanted_);
    if (name.empty()) continue;
    folder.starts.push_back(folder.names.size());
    folder.names.append(name).push_back('\0');
  }
  if (error) return Error{"cannot list the folder: " + error.message(), ErrorKind::io};
  std::sort(folder.starts.begin(), folder.starts.end(), [&](std::size_t a, std::size_t b) {
    return std::strcmp(&folder.names[a], &folder.names[b]) > 0;
  });
  return {};
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace hoshi::detail::os
