#include "harness/plugin/kernel_plugin.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstring>
#include <filesystem>
#include <optional>
#include <utility>

#include "harness/cases/single_board.hpp"
#include "hoshi/sgf.hpp"

namespace hoshi::bench {
namespace {

static_assert(HOSHI_MAX_SIZE == max_side);

BadResult refusal(std::string reason) {
  return BadResult({std::move(reason), ErrorKind::malformed_input});
}

/// Calls the entry point `name`, if there is one. Version 1 of its table ended after `old_size`
/// bytes.
template <class Table>
Table read_table(void* library, const char* name, std::uint32_t version, std::size_t old_size) {
  Table table{};
  void* const symbol = dlsym(library, name);
  const Table* const given = symbol ? reinterpret_cast<const Table* (*)()>(symbol)() : nullptr;
  if (given == nullptr) return table;
  if (given->version < 1 || given->version > version) {
    throw refusal(
        fmt::format("{} gives version {} of the interface, and this hoshi reads 1 to {}: build it "
                    "with this hoshi's kernel.h, and set .version",
                    name, given->version, version));
  }
  std::memcpy(&table, given, given->version == 1 ? old_size : sizeof table);
  return table;
}

/// Only a child process may call this, because the library is never closed.
Library open_library(const std::string& file) {
  void* const handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw refusal(fmt::format("{}; build it with -shared -fPIC", dlerror()));
  const auto kernel = read_table<hoshi_kernel>(handle, "hoshi_get_kernel", HOSHI_KERNEL_VERSION,
                                               offsetof(hoshi_kernel, suicide));
  auto board = read_table<hoshi_board>(handle, "hoshi_get_board", HOSHI_BOARD_VERSION,
                                       offsetof(hoshi_board, lead));
  if (kernel.version != 0) {
    board.sizes = kernel.sizes;
    board.ko = kernel.ko;
    board.suicide = kernel.suicide;
  }
  if (board.version == 0 && !kernel.replay && !kernel.score && !kernel.playouts)
    throw refusal("it offers no function: include <hoshi/kernel.h> and define hoshi_get_board");
  if (board.version != 0 &&
      !(board.create && board.destroy && board.copy && board.play && board.stones)) {
    throw refusal(
        "a function of its board is null: give it create, destroy, copy, play and stones");
  }
  if (board.sizes == 0) throw refusal("it plays on no size: set a bit of its .sizes");
  if (board.ko > HOSHI_NATURAL_SITUATIONAL_SUPERKO)
    throw refusal(fmt::format("its .ko is {}: use a rule of kernel.h", board.ko));
  if (board.suicide > HOSHI_ANY_SUICIDE)
    throw refusal(fmt::format("its .suicide is {}: use a rule of kernel.h", board.suicide));
  return {board, kernel};
}

}  // namespace

Result<KernelPlugin> KernelPlugin::load(const std::string& path, Seconds timeout) {
  const auto failure = [&](std::string_view reason, ErrorKind kind = ErrorKind::malformed_input) {
    return Error{fmt::format("cannot load the kernel {}: {}", path, reason), kind};
  };
  KernelPlugin plugin;
  plugin.path_ = path;
  plugin.timeout_ = timeout;
  // Given a bare name, dlopen() would search the system's folders and not this one.
  std::error_code error;
  plugin.file_ = std::filesystem::canonical(path, error);
  if (error) return failure(error.message(), ErrorKind::io);
  if (!std::filesystem::is_regular_file(path, error)) return failure("name a shared library");
  plugin.written_ = std::filesystem::last_write_time(path, error);

  Isolated child([&](std::string_view) {
    try {
      return pack(open_library(plugin.file_));
    } catch (const BadResult& reason) {
      return pack(Library()) + reason.what();
    }
  });
  const Result<std::string> answer = child.ask("", timeout);
  if (!answer) return failure("it " + answer.error().message, ErrorKind::engine);
  std::string_view rest = *answer;
  plugin.offers_ = unpack<Library>(rest);
  if (!rest.empty()) return failure(rest);
  return plugin;
}

Rules KernelPlugin::rules() const { return rules_of(offers_.board); }

void KernelPlugin::require_unchanged() const {
  if (std::error_code error; std::filesystem::last_write_time(file_, error) == written_) return;
  throw BadResult(
      {fmt::format("{} has changed during the run: start again", path_), ErrorKind::io});
}

std::shared_ptr<Isolated> KernelPlugin::child(Serve serve) const {
  require_unchanged();
  return std::make_shared<Isolated>(
      [file = file_, serve = std::move(serve),
       library = std::optional<Library>()](std::string_view request) mutable {
        if (!library) library = open_library(file);
        return serve(*library, request);
      });
}

PluginFault KernelPlugin::fault(std::string_view function, const MoveSequence& line,
                                std::string_view description) const {
  require_unchanged();
  PluginFault found{path_, std::string(function),
                    fmt::format("on {}, {}", to_string(line.size), description)};
  if (line.moves.empty()) return found;
  found.sgf =
      to_sgf({.size = line.size,
              .rules = rules(),
              .komi = Komi(),
              .moves = line.moves,
              .comment = fmt::format("The kernel's {}(): {}.", function, found.description)});
  return found;
}

}  // namespace hoshi::bench
