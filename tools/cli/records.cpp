#include "records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/text.hpp"
#include "hoshi/sgf.hpp"
#include "options.hpp"

namespace hoshi::cli {
namespace {

std::string label_of(const detail::io::Origin& origin) {
  const std::string file = detail::printable(origin.file);
  return origin.in_collection && origin.game > 0 ? fmt::format("{}, game {}", file, origin.game)
                                                 : file;
}

Json origin_json(const detail::io::Origin& origin) {
  Json json = Json::object();
  json["file"] = origin.file;
  if (origin.game > 0) json["game"] = origin.game;
  return json;
}

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// A report with the lines for stderr that go before it.
struct Output {
  GameReport report;
  std::string label;
  std::string error;
  std::vector<std::string> warnings;

  void print(detail::io::WarningFilter& filter) const {
    const auto remark = [&](std::string_view text) {
      flush_output();  // Keeps the order when both go to one place.
      print_error(fmt::format("{}: {}", label, text));
    };
    if (!error.empty()) remark(error);
    for (const std::string& warning : warnings) {
      if (filter.is_new(warning)) remark("warning: " + with_flags(warning));
    }
    if (std::fwrite(report.text.data(), 1, report.text.size(), stdout) < report.text.size()) {
      flush_output();
    }
  }
};

Output failure(const detail::io::Origin& origin, const std::string& message, bool as_json) {
  if (!as_json) return {{"", Exit::bad_input}, label_of(origin), message};
  Json json = origin_json(origin);
  json["error"] = message;
  return {{line_of(json), Exit::bad_input}};
}

}  // namespace

std::string with_flags(std::string message) {
  for (const std::string setting : {"charset", "rules", "komi"}) {
    if (const std::size_t at = message.rfind('`' + setting + '`'); at != std::string::npos)
      message.replace(at, setting.size() + 2, "--" + setting);
  }
  return message;
}

std::string RecordedGame::label() const { return label_of(origin); }

std::string RecordedGame::json_line(const Json& fields) const {
  Json json = origin_json(origin);
  json.update(fields);
  for (const std::string& warning : warnings) json["warnings"].push_back(with_flags(warning));
  return line_of(json);
}

std::string read_charset(const Arguments& arguments) {
  return arguments.get("--charset").value_or("");
}

Exit for_each_game(const Arguments& arguments, bool is_counted,
                   const std::function<GameReport(const RecordedGame&)>& report) {
  if (arguments.operands.empty()) {
    throw BadResult({"name an SGF file, a folder of them, or - for standard input"});
  }
  const RecordOverrides overrides = read_overrides(arguments);
  const bool as_json = arguments.has("--json");
  const auto output_for = [&](const detail::io::Origin& origin, const Result<Record>& record) {
    if (!record) return failure(origin, with_flags(record.error().message), as_json);
    try {
      const RecordedGame game{origin, *record, overrides.rules_for(*record),
                              overrides.komi_for(*record),
                              overrides.warnings_for(*record, is_counted)};
      if (as_json || game.warnings.empty()) return Output{report(game)};
      return Output{report(game), label_of(origin), "", game.warnings};
    } catch (const BadResult& error) {
      return failure(origin, error.what(), as_json);
    }
  };

  Exit worst = Exit::success;
  detail::io::WarningFilter filter;
  const auto work = [&](const detail::io::Origin& origin, const Result<Record>& record) {
    return [&, output = output_for(origin, record)] {
      output.print(filter);
      worst = std::max(worst, output.report.exit);
    };
  };
  detail::io::for_each_record(arguments.operands, read_charset(arguments), read_threads(arguments),
                              work)
      .value();
  if (filter.repeats() > 0) {
    flush_output();
    print_error(fmt::format("{} more of these warnings are not shown: --json gives each game's",
                            grouped(filter.repeats())));
  }
  return worst;
}

std::optional<StartingPoint> read_from(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.get("--from");
  if (!path) {
    for (const char* const flag : {"--move", "--from-game", "--charset"}) {
      if (arguments.has(flag)) throw BadResult({fmt::format("{} needs --from FILE", flag)});
    }
    return std::nullopt;
  }
  const RecordOverrides overrides = read_overrides(arguments);
  Record record = *load_sgf(*path, read_number(arguments, "--from-game", 1).value_or(1),
                            read_charset(arguments));
  if (arguments.has("--size") && read_size(arguments) != record.size) {
    throw BadResult(
        {fmt::format("{} is on a {} board: leave out --size", *path, to_string(record.size))});
  }
  const std::size_t length = record.moves.size();
  const auto moves = static_cast<int>(read_number(arguments, "--move", 0, length).value_or(length));

  Result<Game> game = replay(record, overrides.rules_for(record), moves);
  if (!game) {
    throw BadResult(
        {fmt::format("{}: {}; use an earlier --move or other rules", *path, game.error().message),
         game.error().kind});
  }
  for (const std::string& warning : overrides.warnings_for(record, false))
    print_error(fmt::format("{}: warning: {}", *path, with_flags(warning)));
  record.komi = overrides.komi_for(record);
  record.rules = game->rules();
  record.keep_first_moves(moves);
  return StartingPoint{std::move(record), std::move(*game)};
}

}  // namespace hoshi::cli
