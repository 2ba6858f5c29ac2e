#include "hoshi/sgf.hpp"

#include <utility>

#include "io/sgf/record.hpp"
#include "io/sgf/stream.hpp"

namespace hoshi {

Result<std::vector<Record>> parse_sgf(std::string_view bytes, std::string_view charset) {
  const Result<std::string> encoding = detail::io::parse_charset(charset);
  if (!encoding) return encoding.error();
  std::vector<Record> records;
  detail::io::SgfStream stream(detail::io::Input::of(bytes), *encoding);
  while (const auto tree = stream.next()) {
    Result<Record> record = *tree ? detail::io::to_record(**tree) : tree->error();
    if (!record) return record.error();
    records.push_back(std::move(*record));
  }
  return records;
}

}  // namespace hoshi
