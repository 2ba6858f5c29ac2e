#include "hoshi/sgf.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/record_source.hpp"
#include "io/sgf/record.hpp"
#include "io/sgf/stream.hpp"

namespace hoshi {
namespace {

/// Games count on through the files of an archive.
Result<Record> read_game(const std::string& path, std::uint64_t game, const std::string& charset) {
  Result<detail::io::Input> input = detail::io::Input::open(path);
  if (!input) return input.error();
  detail::io::RecordSource source(std::move(*input), path, charset);
  std::uint64_t count = 0;
  while (const auto item = source.next()) {
    if (item->origin.game == 0 || ++count == game) return item->parse();
  }
  return Error{count == 0 ? "it holds no game"
                          : fmt::format("there is no game {}: use 1 to {}", game, count)};
}

}  // namespace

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

Result<Record> load_sgf(const std::string& path, std::uint64_t game, std::string_view charset) {
  const Result<std::string> encoding = detail::io::parse_charset(charset);
  if (!encoding) return encoding.error();
  Result<Record> record = read_game(path, game, *encoding);
  if (!record)
    return Error{fmt::format("{}: {}", path, record.error().message), record.error().kind};
  return record;
}

}  // namespace hoshi
