#include "os/folder_walk.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::os {
namespace {

namespace fs = std::filesystem;

/// The entry's name, with a "/" for a folder; empty if the walk passes over it.
std::string name_to_visit(const fs::directory_entry& entry) {
  std::error_code ignored;
  const std::string& path = entry.path().native();
  std::string name = path.substr(path.rfind('/') + 1);
  if (name.starts_with('.')) return {};
  if (entry.is_directory(ignored)) return entry.is_symlink(ignored) ? "" : name + '/';
  const std::string lower = ascii_lower(name);
  if (!lower.ends_with(".sgf") && !lower.ends_with(".mgt")) return {};
  // Opening a pipe would wait for ever. A broken link is kept, to be reported.
  return entry.is_regular_file(ignored) || !entry.exists(ignored) ? name : "";
}

}  // namespace

FolderWalk::FolderWalk(const std::string& folder, std::size_t batch)
    : batch_(batch), open_{{folder.ends_with('/') ? folder : folder + '/'}} {}

std::optional<FolderWalk::Found> FolderWalk::next() {
  while (!open_.empty()) {
    Folder& folder = open_.back();
    if (folder.names.empty() && !folder.listed_to_end) {
      if (const Result<void> listed = list_next_batch(folder); !listed) {
        Found failure{folder.path, listed.error()};
        open_.pop_back();
        return failure;
      }
    }
    if (folder.names.empty()) {
      open_.pop_back();
      continue;
    }
    folder.last_taken = std::move(folder.names.back());
    folder.names.pop_back();
    std::string path = folder.path + folder.last_taken;
    if (!path.ends_with('/')) return Found{std::move(path)};
    open_.push_back({std::move(path)});
  }
  return std::nullopt;
}

Result<void> FolderWalk::list_next_batch(Folder& folder) const {
  std::vector<std::string>& heap = folder.names;
  std::error_code error;
  folder.listed_to_end = true;
  for (fs::directory_iterator entry(folder.path, error), end; !error && entry != end;
       entry.increment(error)) {
    std::string name = name_to_visit(*entry);
    if (name <= folder.last_taken) continue;
    heap.push_back(std::move(name));
    std::push_heap(heap.begin(), heap.end());
    if (heap.size() > batch_) {
      std::pop_heap(heap.begin(), heap.end());
      heap.pop_back();
      folder.listed_to_end = false;
    }
  }
  if (error) return Error{"cannot list the folder: " + error.message(), ErrorKind::io};
  std::sort(heap.begin(), heap.end(), std::greater());
  return {};
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace hoshi::detail::os
