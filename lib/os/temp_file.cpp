#include "os/temp_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace hoshi::detail::os {

TempFile::~TempFile() {
  if (descriptor_ < 0) return;
  close(descriptor_);
  unlink(path_.c_str());
}

bool TempFile::fill(std::string_view content) {
  if (descriptor_ < 0) {
    const char* const folder = std::getenv("TMPDIR");
    path_ = folder != nullptr && *folder == '/' ? folder : "/tmp";
    path_ += "/hoshi-XXXXXX" + extension_;
    descriptor_ = mkostemps(path_.data(), static_cast<int>(extension_.size()), O_CLOEXEC);
  }
  return descriptor_ >= 0 &&
         pwrite(descriptor_, content.data(), content.size(), 0) == std::ssize(content) &&
         ftruncate(descriptor_, std::ssize(content)) == 0;
}

}  // namespace hoshi::detail::os
