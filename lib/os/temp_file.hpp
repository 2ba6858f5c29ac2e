// A temporary file that is removed on destruction.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace hoshi::detail::os {

/// A file in the folder for temporary files, made when it is first filled and gone with its owner.
class TempFile {
 public:
  explicit TempFile(std::string extension) : extension_(std::move(extension)) {}
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile();

  /// Replaces the content, and says whether that worked.
  [[nodiscard]] bool fill(std::string_view content);
  const std::string& path() const { return path_; }

 private:
  std::string extension_;
  std::string path_;
  int descriptor_ = -1;
};

}  // namespace hoshi::detail::os
