#include "hoshi/sgf.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/sgf/record.hpp"
#include "io/sgf/stream.hpp"

namespace hoshi {
namespace {

Result<Record> read_game(const std::string& path, std::uint64_t game, const std::string& charset) {
  Result<detail::io::SgfStream> stream = detail::io::SgfStream::open(path, charset);
  if (!stream) return stream.error();
  while (const auto tree = stream->next()) {
    if (stream->game() != game && stream->game() != 0) continue;
    return *tree ? detail::io::to_record(**tree) : tree->error();
  }
  return Error{fmt::format("there is no game {}: use 1 to {}", game, stream->game())};
}

}  // namespace

Result<std::vector<Record>> parse_sgf(std::string_view bytes, std::string_view charset) {
  const Result<std::string> encoding = detail::io::parse_charset(charset);
  if (!encoding) return encoding.error();
  std::vector<Record> records;
  detail::io::SgfStream stream(bytes, *encoding);
  while (const auto tree = stream.next()) {
    Result<Record> record = *tree ? detail::io::to_record(**tree) : tree->error();
    if (!record) return record.error();
    records.push_back(std::move(*record));
  }
  return records;
}

Result<Record> load_sgf(const std::string& path, std::uint64_t game, std::string_view charset) {
  const Result<std::string> encoding = detail::io::parse_charset(charset);
  if (!encoding) return encoding.error();
  Result<Record> record = read_game(path, game, *encoding);
  if (!record)
    return Error{fmt::format("{}: {}", path, record.error().message), record.error().kind};
  return record;
}

}  // namespace hoshi
