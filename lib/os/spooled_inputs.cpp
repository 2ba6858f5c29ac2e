#include "os/spooled_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>

#include "os/files.hpp"

namespace hoshi::detail::os {
namespace {

/// Copies a file to a nameless one. Returns null on failure, with the reason in errno.
std::shared_ptr<std::FILE> temporary_copy(const std::string& path) {
  const File source = open_input(path);
  if (!source) return {};
  File copy(std::tmpfile(), std::fclose);
  if (!copy) return {};
  std::array<char, 16384> block;
  while (std::feof(source.get()) == 0) {
    const std::size_t length = std::fread(block.data(), 1, block.size(), source.get());
    if (std::ferror(source.get()) != 0) return {};
    if (std::fwrite(block.data(), 1, length, copy.get()) < length) return {};
  }
  if (std::fflush(copy.get()) != 0) return {};
  return copy;
}

}  // namespace

Result<SpooledInputs> SpooledInputs::open(std::span<const std::string> paths) {
  namespace fs = std::filesystem;
  SpooledInputs inputs;
  for (const std::string& path : paths) {
    std::error_code error;
    const fs::file_type type = path == "-" ? fs::file_type::fifo : fs::status(path, error).type();
    if (error)
      return Error{fmt::format("cannot read {}: {}", path, error.message()), ErrorKind::io};
    if (type != fs::file_type::fifo && type != fs::file_type::socket) {
      inputs.paths_.push_back(path);
      continue;
    }
    const std::shared_ptr<std::FILE> copy = temporary_copy(path);
    if (!copy) {
      return Error{fmt::format("cannot copy {} to a temporary file: {}", path,
                               std::generic_category().message(errno)),
                   ErrorKind::io};
    }
    inputs.paths_.push_back(fmt::format("/dev/fd/{}", fileno(copy.get())));
    inputs.copies_[inputs.paths_.back()] = {path, copy};
  }
  return inputs;
}

std::string SpooledInputs::name_of(const std::string& path) const {
  const std::size_t end = std::min(path.find('!'), path.size());  // A file in an archive follows.
  const auto copy = copies_.find(path.substr(0, end));
  return copy == copies_.end() ? path : copy->second.name + path.substr(end);
}

}  // namespace hoshi::detail::os
