// NumPy's .npz and gzip around deflated chunks. Nothing of the time or the machine goes into them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/deflate.hpp"
#include "hoshi/result.hpp"

namespace hoshi::detail::dataset {

struct NpyArray {
  std::string_view name;
  std::string_view type;  ///< As NumPy writes it, such as "<f4".
  std::vector<std::uint64_t> shape;
  std::vector<const DeflateChunk*> data;  ///< In C order.
};

/// The file ends with the comment. Fails if it or an array comes to 4 GiB.
Result<std::string> to_npz(std::span<const NpyArray> arrays, std::string_view comment);

/// The file ends with the comment and gzip_ending, which are an empty member of their own.
std::string to_gzip(std::span<const DeflateChunk* const> data, std::string_view comment);

inline constexpr std::string_view gzip_ending{"\0\3\0\0\0\0\0\0\0\0\0", 11};

}  // namespace hoshi::detail::dataset
