// A plug-in is the user's kernel: a shared library that follows hoshi/kernel.h.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "harness/case.hpp"
#include "harness/plugin/isolation.hpp"
#include "hoshi/kernel.h"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"
#include "ko/move_sequence.hpp"

namespace hoshi::bench {

using detail::ko::MoveSequence;

/// What a library of any version exports, in today's form, with null for what it lacks. `board`
/// always holds the sizes and the rules.
struct Library {
  hoshi_board board{};
  hoshi_kernel kernel{};
};

/// None of a plug-in's code runs in this process: each child loads the library for itself.
class KernelPlugin {
 public:
  using Serve = std::function<std::string(const Library&, std::string_view request)>;

  /// Fails for a file that is not such a library, and with ErrorKind::engine if loading it crashes
  /// or hangs. `timeout` is how long one call may take.
  static Result<KernelPlugin> load(const std::string& path, Seconds timeout);

  /// The path as it was given.
  const std::string& path() const { return path_; }
  Seconds timeout() const { return timeout_; }
  /// Says which functions there are. They cannot be called in this process.
  const Library& offers() const { return offers_; }
  Rules rules() const;
  bool plays_on(BoardSize size) const {
    return size.is_square() && (offers_.board.sizes >> size.columns() & 1) != 0;
  }

  /// Throws BadResult if the file has been built again, so that a new child would get other code.
  void require_unchanged() const;
  /// A child in which `serve` answers with the help of the library.
  std::shared_ptr<Isolated> child(Serve serve) const;

  /// A fault of one of its functions. The record holds the line, unless that is empty.
  PluginFault fault(std::string_view function, const MoveSequence& line,
                    std::string_view description) const;

 private:
  std::string path_;
  std::string file_;
  std::filesystem::file_time_type written_;
  Seconds timeout_{};
  Library offers_;
};

}  // namespace hoshi::bench
