// Decompresses a stream, and checks it to its last byte.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "io/input.hpp"

namespace hoshi::detail::io {

/// The error for an archive or a compressed file that is at fault itself.
Error damage(std::string_view reason);

class Decompressor {
 public:
  /// For a stream whose `head` is_compressed().
  static std::unique_ptr<Decompressor> open(Input input, std::string_view head);
  /// For a bare deflate stream, as in a zip.
  static std::unique_ptr<Decompressor> of_deflate(Input input);

  virtual ~Decompressor() = default;

  /// Works as Input::Read. It is not to be called after an error.
  virtual Result<std::size_t> read(std::span<char> block) = 0;

  /// Whether a check has failed, so that the bytes before the error may be wrong too. Those of a
  /// stream that is only cut short are right.
  bool is_corrupt() const { return is_corrupt_; }

 protected:
  Error corruption(std::string_view reason) {
    is_corrupt_ = true;
    return damage(reason);
  }

 private:
  bool is_corrupt_ = false;
};

}  // namespace hoshi::detail::io
