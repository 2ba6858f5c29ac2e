#include "os/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>

namespace hoshi::detail::os {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temp_prefix = ".hoshi-";
constexpr std::string_view temp_suffix = ".tmp";

std::error_code last_error() { return {errno, std::generic_category()}; }

Error io_error(std::error_code error) { return {error.message(), ErrorKind::io}; }

File open_to_read(const std::string& path) {
  return {std::fopen(path.c_str(), "rbe"), std::fclose};
}

std::error_code fill_and_close(std::FILE* file, std::string_view content, bool durable = false) {
  if (file == nullptr) return last_error();
  const bool written =
      content.empty() || (std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
                          std::fflush(file) == 0 && (!durable || fsync(fileno(file)) == 0));
  const std::error_code error = written ? std::error_code() : last_error();
  return std::fclose(file) == 0 || error ? error : last_error();
}

/// Machines that share a folder may share a process id, so the name is random.
fs::path temp_path_beside(const fs::path& path) {
  std::random_device random;
  return path.parent_path() /
         fmt::format("{}{:08x}{:08x}{}", temp_prefix, random(), random(), temp_suffix);
}

std::error_code rename_over(const fs::path& temp, const fs::path& path) {
  std::error_code error;
  if (const fs::file_status old = fs::status(path, error); fs::exists(old)) {
    fs::permissions(temp, old.permissions(), error);
  }
  fs::rename(temp, path, error);
  return error;
}

/// FAT has no links, and NFS no exclusive rename.
std::error_code rename_exclusively(const fs::path& temp, const fs::path& path) {
#ifdef RENAME_NOREPLACE
  if (renameat2(AT_FDCWD, temp.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0) return {};
  if (errno != EINVAL && errno != ENOSYS) return last_error();
#endif
  if (link(temp.c_str(), path.c_str()) != 0) return last_error();
  unlink(temp.c_str());
  return {};
}

std::error_code replace(const std::string& path, std::string_view content) {
  std::error_code error;
  const fs::path target = fs::canonical(path, error);
  if (error) return error;
  if (access(target.c_str(), W_OK) != 0) return last_error();
  return write_atomically(target, content, {.replace = true});
}

Error cannot_write(const std::string& path, std::string_view reason) {
  return {fmt::format("cannot write {}: {}", path, reason), ErrorKind::io};
}

}  // namespace

File open_input(const std::string& path) {
  return path == "-" ? File(stdin, [](std::FILE*) { return 0; }) : open_to_read(path);
}

Result<void> make_folder(const std::string& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    return Error{fmt::format("cannot make the folder {}: {}", folder, error.message()),
                 ErrorKind::io};
  return {};
}

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const File file = open_to_read(path);
  if (!file) return io_error(last_error());
  std::string bytes;
  for (std::array<char, 16384> block; std::feof(file.get()) == 0;) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) return io_error(last_error());
    if (bytes.size() > limit) {
      return Error{fmt::format("it is over {} MB ({} bytes)", limit >> 20, limit),
                   ErrorKind::limit_exceeded};
    }
  }
  return bytes;
}

Result<std::string> read_part(const std::string& path, std::uint64_t offset, std::size_t length) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error == std::errc::not_supported) return Error{"it is not a regular file", ErrorKind::io};
  if (error) return io_error(error);
  std::string part(std::min<std::uint64_t>(length, size - std::min(size, offset)), '\0');

  const File file = open_to_read(path);
  if (!file || fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) != 0)
    return io_error(last_error());
  part.resize(std::fread(part.data(), 1, part.size(), file.get()));
  if (std::ferror(file.get()) != 0) return io_error(last_error());
  return part;
}

std::error_code write_atomically(const std::string& path, std::string_view content,
                                 WriteOptions how) {
  constexpr int attempts = 100;
  for (int attempt = 1;; ++attempt) {
    const fs::path temp = temp_path_beside(path);
    std::FILE* const file = std::fopen(temp.c_str(), "wbxe");
    if (file == nullptr) return last_error();
    std::error_code error = fill_and_close(file, content, how.durable);
    if (!error) error = how.replace ? rename_over(temp, path) : rename_exclusively(temp, path);
    if (error) unlink(temp.c_str());
    const bool temp_was_removed =
        error == std::errc::no_such_file_or_directory || error.value() == ESTALE;
    if (!temp_was_removed || attempt == attempts) return error;
  }
}

bool is_temp_file(std::string_view name) {
  return name.starts_with(temp_prefix) && name.ends_with(temp_suffix);
}

Result<void> write_file(const std::string& path, std::string_view content,
                        const CanOverwrite& can_overwrite) {
  std::error_code ignored;
  std::error_code error = fs::exists(fs::symlink_status(path, ignored))
                              ? std::make_error_code(std::errc::file_exists)
                              : write_atomically(path, content);
  if (error == std::errc::file_exists && !fs::is_regular_file(path, ignored)) {
    error = fill_and_close(std::fopen(path.c_str(), "wbe"), content);
  } else if (error == std::errc::file_exists) {
    const Result<std::string> head =
        read_part(path, 0, std::max<std::size_t>(content.size() + 1, 65536));
    if (!head) return cannot_write(path, head.error().message);
    if (*head == content) return {};
    if (!head->empty() && !(can_overwrite && can_overwrite(*head))) {
      return cannot_write(path, "it is there with other content; remove it, or use another name");
    }
    error = replace(path, content);
  }
  if (error) return cannot_write(path, error.message());
  return {};
}

Result<std::string> write_new_file(const std::string& stem, const std::string& extension,
                                   std::string_view content) {
  for (int copy = 1;; ++copy) {
    const std::string path =
        copy == 1 ? stem + extension : fmt::format("{}-{}{}", stem, copy, extension);
    const std::error_code error = write_atomically(path, content);
    if (!error) return path;
    if (error != std::errc::file_exists) return cannot_write(path, error.message());
  }
}

}  // namespace hoshi::detail::os
