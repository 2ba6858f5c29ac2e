#include "harness/plugin/kernel_plugin.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "harness/plugin/isolation.hpp"

namespace hoshi::bench {
namespace {

static_assert(HOSHI_MAX_SIZE == max_side);

constexpr const char* entry_point = "hoshi_get_kernel";

/// Only a child process may call this, because the library is never closed.
Result<const hoshi_kernel*> open_kernel(const std::string& path) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return Error{fmt::format("{}; build it with -shared -fPIC", dlerror())};
  void* const symbol = dlsym(library, entry_point);
  if (symbol == nullptr) {
    return Error{fmt::format(
        "it has no symbol {}: include <hoshi/kernel.h> and define that function", entry_point)};
  }
  const hoshi_kernel* const kernel = reinterpret_cast<decltype(&hoshi_get_kernel)>(symbol)();
  if (kernel == nullptr) return Error{fmt::format("{} returned null", entry_point)};
  if (kernel->version != HOSHI_KERNEL_VERSION) {
    return Error{
        fmt::format("it has version {} of the interface, and this hoshi has version {}: "
                    "build it with this hoshi's kernel.h, and set .version",
                    kernel->version, int{HOSHI_KERNEL_VERSION})};
  }
  return kernel;
}

/// Null for a library that has none. The library must be one that opens.
Result<const hoshi_board*> open_board(const std::string& path) {
  void* const symbol = dlsym(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL), "hoshi_get_board");
  const hoshi_board* const board =
      symbol != nullptr ? reinterpret_cast<decltype(&hoshi_get_board)>(symbol)() : nullptr;
  if (board == nullptr) return board;
  if (board->version != HOSHI_BOARD_VERSION) {
    return Error{
        fmt::format("its board has version {} of the interface, and this hoshi has version {}: "
                    "build it with this hoshi's kernel.h, and set .version",
                    board->version, int{HOSHI_BOARD_VERSION})};
  }
  if (!board->create || !board->destroy || !board->copy || !board->play || !board->legal_moves ||
      !board->stones) {
    return Error{"a function of its board is null: only undo may be"};
  }
  return board;
}

Result<KernelPlugin::Features> features_of(const std::string& path) {
  const Result<const hoshi_kernel*> opened = open_kernel(path);
  if (!opened) return opened.error();
  const hoshi_kernel& kernel = **opened;
  if (kernel.ko > HOSHI_POSITIONAL_SUPERKO) {
    return Error{fmt::format("its ko rule is {}: use HOSHI_SIMPLE_KO or HOSHI_POSITIONAL_SUPERKO",
                             kernel.ko)};
  }
  const Result<const hoshi_board*> board = open_board(path);
  if (!board) return board.error();
  if (!kernel.replay && !kernel.score && !kernel.playouts && !*board) {
    return Error{"all its functions are null: give it replay, score or playouts, or a board"};
  }
  return KernelPlugin::Features{kernel.sizes,
                                kernel.ko == HOSHI_SIMPLE_KO ? KoRule::simple : KoRule::positional,
                                kernel.replay != nullptr,
                                kernel.score != nullptr,
                                kernel.playouts != nullptr,
                                *board != nullptr,
                                *board && (*board)->undo};
}

}  // namespace

Result<std::variant<KernelPlugin, PluginFault>> KernelPlugin::load(const std::string& path,
                                                                   Seconds timeout) {
  using Loaded = std::variant<KernelPlugin, PluginFault>;
  const auto refusal = [&](std::string_view reason, ErrorKind kind = ErrorKind::malformed_input) {
    return Error{fmt::format("cannot load the kernel {}: {}", path, reason), kind};
  };
  // Given a bare name, dlopen() would search the system's folders and not this one.
  std::error_code error;
  const std::filesystem::path file = std::filesystem::canonical(path, error);
  if (error) return refusal(error.message(), ErrorKind::io);
  if (!std::filesystem::is_regular_file(file, error)) return refusal("name a shared library");

  const SharedArray<Features> features(1);
  const SharedArray<char> reason(1024);
  const auto describe_itself = [&] {
    const Result<Features> found = features_of(file);
    if (found) {
      features[0] = *found;
    } else {
      found.error().message.copy(reason.data(), reason.size() - 1);
    }
  };
  if (const Result<void> ran = run_isolated(describe_itself, timeout); !ran) {
    return Loaded(PluginFault{entry_point, "while it was loaded, it " + ran.error().message});
  }
  if (reason[0] != '\0') return refusal(reason.data());
  return Loaded(KernelPlugin(file, timeout, features[0]));
}

Result<void> KernelPlugin::call(const std::function<void(const hoshi_kernel&)>& work) const {
  if (!tested_) return run_isolated([&] { work(**open_kernel(path_)); }, timeout_);
  return call_board([&](const hoshi_board& board) { work(replay_through(board, *tested_)); });
}

Result<void> KernelPlugin::call_board(const std::function<void(const hoshi_board&)>& work) const {
  return run_isolated([&] { work(**open_board(path_)); }, timeout_);
}

KernelPlugin KernelPlugin::with_timeout(Seconds timeout) const {
  KernelPlugin copy = *this;
  copy.timeout_ = timeout;
  return copy;
}

KernelPlugin KernelPlugin::through(BoardFunction tested) const {
  KernelPlugin copy = *this;
  copy.tested_ = tested;
  return copy;
}

}  // namespace hoshi::bench
