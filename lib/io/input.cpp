#include "io/input.hpp"

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "os/files.hpp"

namespace hoshi::detail::io {
namespace {

Error cannot_read() {
  return {"cannot read it: " + std::generic_category().message(errno), ErrorKind::io};
}

}  // namespace

Input Input::of(std::string_view bytes) {
  return Input([bytes](std::span<char> block) mutable {
    const std::size_t length = bytes.copy(block.data(), block.size());
    bytes.remove_prefix(length);
    return length;
  });
}

Result<Input> Input::open(const std::string& path) {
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

Result<std::string_view> Input::peek(std::size_t length) {
  for (std::array<char, 16384> block; buffer_.size() < length && !ended_;) {
    const Result<std::size_t> count = read_(block);
    if (!count) return count.error();
    ended_ = *count == 0;
    buffer_.append(block.data(), *count);
  }
  return std::string_view(buffer_).substr(0, length);
}

Result<std::string> Input::read(std::size_t length) {
  const Result<std::string_view> bytes = peek(length);
  if (!bytes) return bytes.error();
  if (bytes->size() == buffer_.size()) return std::exchange(buffer_, {});
  std::string taken(*bytes);
  buffer_.erase(0, length);
  return taken;
}

}  // namespace hoshi::detail::io
