// Makes pipes and standard input readable twice.
#pragma once

#include <cstdio>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "hoshi/result.hpp"

namespace hoshi::detail::os {

/// Paths that can be read more than once: standard input and pipes are copied to nameless files.
class SpooledInputs {
 public:
  /// Fails for a path that is not there.
  static Result<SpooledInputs> open(std::span<const std::string> paths);

  std::span<const std::string> paths() const { return paths_; }
  /// What the user calls one of the paths(), or a file under one.
  std::string name_of(const std::string& path) const;

 private:
  struct Copy {
    std::string name;
    std::shared_ptr<std::FILE> file;
  };

  std::vector<std::string> paths_;
  std::map<std::string, Copy> copies_;
};

}  // namespace hoshi::detail::os
