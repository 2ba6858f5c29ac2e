#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace hoshi::detail::os {

/// A file in the folder for temporary files, made when it is first filled and gone with its owner.
class ScratchFile {
 public:
  explicit ScratchFile(std::string extension) : extension_(std::move(extension)) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  /// Replaces the content, and says whether that worked.
  [[nodiscard]] bool fill(std::string_view content);
  const std::string& path() const { return path_; }

 private:
  std::string extension_;
  std::string path_;
  int descriptor_ = -1;
};

}  // namespace hoshi::detail::os
