// A plug-in is the user's kernel: a shared library that follows hoshi/kernel.h.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "harness/plugin/board_replay.hpp"
#include "harness/plugin/fault.hpp"
#include "harness/timing.hpp"
#include "hoshi/kernel.h"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi::bench {

/// None of a plug-in's code runs in this process. Each call loads the library into a new one.
class KernelPlugin {
 public:
  /// What the plug-in declares.
  struct Features {
    std::uint32_t sizes = 0;
    KoRule ko = KoRule::simple;
    bool replay = false;
    bool score = false;
    bool playouts = false;
    bool board = false;
    bool undo = false;
  };

  /// Fails for a file that is not such a library. One that crashes or hangs here has a fault.
  static Result<std::variant<KernelPlugin, PluginFault>> load(const std::string& path,
                                                              Seconds timeout);

  const Features& features() const { return features_; }
  bool plays_on(BoardSize size) const {
    return size.is_square() && (features_.sizes >> size.columns() & 1) != 0;
  }

  /// How long one call may take.
  Seconds timeout() const { return timeout_; }
  KernelPlugin with_timeout(Seconds timeout) const;
  /// The same plug-in, with a replay() that is made of its board's functions.
  KernelPlugin through(BoardFunction tested) const;
  std::optional<BoardFunction> tested() const { return tested_; }

  /// Results come back in a SharedArray. An error is that of run_isolated().
  Result<void> call(const std::function<void(const hoshi_kernel&)>& work) const;
  Result<void> call_board(const std::function<void(const hoshi_board&)>& work) const;

 private:
  KernelPlugin(std::string path, Seconds timeout, Features features)
      : path_(std::move(path)), timeout_(timeout), features_(features) {}

  std::string path_;
  Seconds timeout_;
  Features features_;
  std::optional<BoardFunction> tested_;
};

}  // namespace hoshi::bench
