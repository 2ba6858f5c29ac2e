#include "playout/partial_result_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "board/stones.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "os/threads.hpp"

namespace hoshi::detail::playout {
namespace {

using Json = nlohmann::json;

constexpr int format_version = 1;
constexpr int max_lead = 1'000'000;  // Prisoners can outnumber the points.

/// In hexadecimal, as many readers of JSON round numbers beyond 2^53.
std::string word_text(std::uint64_t word) { return fmt::format("{:016x}", word); }

std::string hash_of(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char byte : text) hash = mix(hash + static_cast<unsigned char>(byte) + 1);
  return word_text(hash);
}

/// What happens on the board of a record. Its SGF would not do, as that names hoshi's release.
std::string play_in(const Record& record) {
  const auto text_of = [&](const Edit& edit) {
    return fmt::format(
        "{} {} {} {} {};", edit.after_moves, board::point_list(edit.cleared, record.size),
        board::point_list(edit.added.black, record.size),
        board::point_list(edit.added.white, record.size), edit.to_move ? name(*edit.to_move) : "");
  };
  std::string text = text_of({.added = record.setup, .to_move = record.to_move});
  for (const Edit& edit : record.edits) text += text_of(edit);
  for (const Move& move : record.moves) text += to_string(move, record.size) + ';';
  return text;
}

/// Whatever the sums of some numbered games depend on.
std::vector<std::pair<std::string, std::string>> settings_of(const PlayoutConfig& plan) {
  const PlayoutOptions& options = plan.options();
  const auto or_none = [](const std::string& text) { return text.empty() ? "none" : text; };
  return {{"stream", std::to_string(playout_stream)},
          {"size", to_string(options.size)},
          {"rules", std::string(name(options.rules.set))},
          {"ko", std::string(name(options.rules.ko))},
          {"suicide", std::string(name(options.rules.suicide))},
          {"handicap", fmt::format("{}-{}", plan.setup().handicaps().front().handicap,
                                   plan.setup().handicaps().back().handicap)},
          {"komi", fmt::format("{}", plan.setup().handicaps().front().komi.points()) +
                       fmt::format(" to {}", plan.setup().handicaps().back().komi.points())},
          {"placement", std::string(name(options.placement))},
          {"stones", or_none(board::point_list(options.stones, options.size))},
          {"from", or_none(options.from ? hash_of(play_in(*options.from)) : "")},
          {"seed", std::to_string(options.seed)},
          {"verify", std::string(name(options.verify))}};
}

Json group_json(const Totals::Group& group) {
  Json leads = Json::array();
  group.leads.for_each([&](int lead, std::uint64_t count) {
    if (count > 0) leads.push_back(Json::array({lead, count}));
  });
  return {{"games", group.games},
          {"capped", group.capped},
          {"moves", group.moves},
          {"verified", group.verified},
          {"leads", std::move(leads)}};
}

/// Tells a tally that was changed after it was written. Its members must be known to be shallow.
std::string checksum_of(Json tally) {
  tally.erase("checksum");
  tally.erase("seconds");  // Other programs may print it with other digits.
  return hash_of(tally.dump(-1, ' ', true, Json::error_handler_t::replace));
}

[[noreturn]] void refuse_as_damaged() {
  throw BadResult({"its tally is damaged: play this part again"});
}

std::int64_t integer(const Json& value, std::int64_t least = 0,
                     std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
  if (!value.is_number_integer()) refuse_as_damaged();
  const auto number = value.get<std::int64_t>();
  if (number < least || number > most) refuse_as_damaged();
  return number;
}

Totals::Group read_group(const Json& json) {
  Totals::Group group;
  group.games = integer(json.at("games"));
  group.capped = integer(json.at("capped"));
  group.moves = integer(json.at("moves"));
  group.verified = integer(json.at("verified"));
  for (const Json& pair : json.at("leads")) {
    group.leads.add(static_cast<int>(integer(pair.at(0), -max_lead, max_lead)),
                    integer(pair.at(1), 0, static_cast<std::int64_t>(group.games)));
  }
  return group;
}

Totals read_totals(const PlayoutConfig& plan, const Json& tally, std::int64_t games) {
  Totals totals;
  for (const Json& group : tally.at("by_handicap")) totals.groups.push_back(read_group(group));
  if (totals.groups.size() != plan.setup().handicaps().size()) refuse_as_damaged();
  if (plan.options().ownership) {
    const Json& sums = tally.at("ownership");
    if (sums.empty()) throw BadResult({"it has no ownership: play every part with --svg too"});
    for (const Json& sum : sums) totals.ownership.push_back(integer(sum, -games, games));
    if (std::ssize(totals.ownership) != plan.options().size.points()) refuse_as_damaged();
  }
  const auto signature = tally.at("signature").get<std::string>();
  std::from_chars(signature.data(), signature.data() + signature.size(), totals.signature, 16);
  totals.mismatches = integer(tally.at("mismatches"));
  if (const Json& first = tally.at("first_mismatch"); !first.is_null()) {
    totals.first_mismatch =
        Mismatch{static_cast<std::uint64_t>(integer(first.at("game"))),
                 printable(first.at("description").get<std::string>()), first.at("sgf")};
  }
  return totals;
}

Backend backend_named(const std::string& text) {
  for (const Backend backend : backends()) {
    if (name(backend) == text) return backend;
  }
  refuse_as_damaged();
}

PartialResult read_part(const PlayoutConfig& plan, const Json& tally) {
  if (const std::int64_t version = integer(tally.at("version"), 1); version > format_version) {
    throw BadResult({fmt::format("its tally has version {}, and this hoshi reads {}: upgrade hoshi",
                                 version, format_version)});
  }
  if (tally.at("checksum") != checksum_of(tally)) refuse_as_damaged();
  for (const auto& [setting, ours] : settings_of(plan)) {
    if (const auto theirs = tally.at("settings").at(setting).get<std::string>(); theirs != ours) {
      throw BadResult(
          {fmt::format("it was played with {} {}, not {}: use the same {}", setting, quote(theirs),
                       quote(ours), setting == "stream" ? "release of hoshi" : "flags")});
    }
  }
  const std::int64_t games = integer(tally.at("games"));
  return {.first_game = static_cast<std::uint64_t>(integer(tally.at("first_game"))),
          .games = static_cast<std::uint64_t>(games),
          .totals = read_totals(plan, tally, games),
          .backend = backend_named(tally.at("backend")),
          .threads = static_cast<int>(integer(tally.at("threads"), 1, os::max_threads)),
          .seconds = tally.at("seconds")};
}

}  // namespace

std::string to_json(const PlayoutConfig& plan, const PartialResult& part) {
  const Totals& totals = part.totals;
  Json tally{{"version", format_version},
             {"first_game", part.first_game},
             {"games", part.games},
             {"ownership", totals.ownership},
             {"signature", word_text(totals.signature)},
             {"mismatches", totals.mismatches},
             {"first_mismatch", nullptr},
             {"backend", name(part.backend)},
             {"threads", part.threads},
             {"seconds", part.seconds}};
  for (const auto& [setting, value] : settings_of(plan)) tally["settings"][setting] = value;
  for (const Totals::Group& group : totals.groups)
    tally["by_handicap"].push_back(group_json(group));
  if (const auto& first = totals.first_mismatch) {
    tally["first_mismatch"] = {
        {"game", first->game}, {"description", first->description}, {"sgf", first->sgf}};
  }
  tally["checksum"] = checksum_of(tally);
  return Json{{"tally", std::move(tally)}}.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Result<PartialResult> parse_part(const PlayoutConfig& plan, std::string_view json) {
  constexpr int max_depth = 16;
  const auto refuse_deep = [](int depth, Json::parse_event_t, Json&) {
    if (depth > max_depth) refuse_as_damaged();
    return true;
  };
  try {
    const Json report = Json::parse(json, refuse_deep, false);
    if (!report.contains("tally")) {
      return Error{"it holds no whole tally: name what 'hoshi playout --shard I/N --json' printed"};
    }
    try {
      return read_part(plan, report.at("tally"));
    } catch (const Json::exception&) {
      refuse_as_damaged();
    }
  } catch (const BadResult& error) {
    return Error{error.what()};
  }
}

}  // namespace hoshi::detail::playout
