// Writes a set of files into a folder, so that a second run completes an interrupted one.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "hoshi/result.hpp"

namespace hoshi::detail::ko {

struct PlannedFile {
  std::string name;
  std::function<std::string()> content;
};

/// Makes the folder and writes the files in order. One that is already there must hold its content
/// or the start of it, as after an interruption; otherwise this fails before it writes any.
Result<void> fill_folder(const std::string& folder, std::span<const PlannedFile> files);

}  // namespace hoshi::detail::ko
