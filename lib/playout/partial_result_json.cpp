#include "playout/partial_result_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "board/stones.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "io/json.hpp"

namespace hoshi::detail::playout {
namespace {

using io::JsonField;
using Json = nlohmann::json;

constexpr int max_lead = 1'000'000;  // Prisoners can outnumber the points.

/// Writes a word in hexadecimal, as many readers of JSON round numbers beyond 2^53.
std::string word_text(std::uint64_t word) { return fmt::format("{:016x}", word); }

std::string hash_of(std::string_view text) { return word_text(hash_of_text(text)); }

/// The setup, edits and moves of a record. Its SGF would not do, as that names hoshi's release.
std::string moves_text(const Record& record) {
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

/// The settings on which the parts of a run must agree.
std::vector<std::pair<std::string, std::string>> settings_of(const PlayoutConfig& config) {
  const PlayoutOptions& options = config.options();
  const auto or_none = [](const std::string& text) { return text.empty() ? "none" : text; };
  return {{"stream", std::to_string(config.stream().number)},
          {"size", to_string(options.size)},
          {"rules", std::string(name(options.rules.set))},
          {"ko", std::string(name(options.rules.ko))},
          {"suicide", std::string(name(options.rules.suicide))},
          {"handicap", fmt::format("{}-{}", config.setup().handicaps().front().handicap,
                                   config.setup().handicaps().back().handicap)},
          {"komi", fmt::format("{}", config.setup().handicaps().front().komi.points()) +
                       fmt::format(" to {}", config.setup().handicaps().back().komi.points())},
          {"placement", std::string(name(options.placement))},
          {"stones", or_none(board::point_list(options.stones, options.size))},
          {"from", or_none(options.from ? hash_of(moves_text(*options.from)) : "")},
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

/// Detects a result that was edited after it was written.
std::string checksum_of(Json tally) {
  tally.erase("checksum");
  tally.erase("seconds");  // Other programs may print it with other digits.
  return hash_of(tally.dump(-1, ' ', true, Json::error_handler_t::replace));
}

Totals::Group read_group(const JsonField& json) {
  Totals::Group group;
  group.games = json["games"].integer();
  group.capped = json["capped"].integer();
  group.moves = json["moves"].integer();
  group.verified = json["verified"].integer();
  for (const JsonField& item : json["leads"].items()) {
    const std::vector<JsonField> pair = item.items();
    item.require(pair.size() == 2, "a pair");
    group.leads.add(static_cast<int>(pair[0].integer(-max_lead, max_lead)),
                    pair[1].integer(0, static_cast<std::int64_t>(group.games)));
  }
  return group;
}

Totals read_totals(const PlayoutConfig& config, const JsonField& tally, std::int64_t games) {
  Totals totals;
  const JsonField groups = tally["by_handicap"];
  for (const JsonField& group : groups.items()) totals.groups.push_back(read_group(group));
  groups.require(totals.groups.size() == config.setup().handicaps().size(),
                 "one for each handicap");
  if (config.options().ownership) {
    const JsonField sums = tally["ownership"];
    if (sums.json().empty())
      throw BadResult({"it has no ownership: play every part with `ownership`"});
    for (const JsonField& sum : sums.items())
      totals.ownership.push_back(sum.integer(-games, games));
    sums.require(std::ssize(totals.ownership) == config.options().size.points(),
                 "one for each point");
    totals.ownership_games =
        tally["version"].integer() == 1 ? games : tally["ownership_games"].integer(0, games);
  }
  const std::string signature = tally["signature"].text();
  std::from_chars(signature.data(), signature.data() + signature.size(), totals.signature, 16);
  totals.mismatches = tally["mismatches"].integer();
  if (const JsonField first = tally["first_mismatch"]; !first.json().is_null()) {
    totals.first_mismatch = Mismatch{first["game"].whole_number(),
                                     printable(first["description"].text()), first["sgf"].text()};
  }
  return totals;
}

Backend read_backend(const JsonField& field) {
  const auto all = backends();
  const auto found = std::find_if(all.begin(), all.end(),
                                  [&](Backend backend) { return name(backend) == field.text(); });
  field.require(found != all.end(), "the name of a back end");
  return *found;
}

void check_intact(const JsonField& tally) {
  const std::int64_t version = tally["version"].integer(1);
  if (version > PartialResult::latest_version) {
    throw BadResult({fmt::format("its tally has version {}, and this hoshi reads {}: upgrade hoshi",
                                 version, PartialResult::latest_version),
                     ErrorKind::unsupported});
  }
  tally["checksum"].require(tally["checksum"].text() == checksum_of(tally.json()), "right");
}

const Stream& read_stream(const JsonField& tally) {
  const std::string text = tally["settings"]["stream"].text();
  const auto stream = stream_of({.stream = parse_number<int>(text).value_or(0)});
  if (stream) return **stream;
  throw BadResult({fmt::format("it was played with stream {}: upgrade hoshi", quote(text)),
                   ErrorKind::unsupported});
}

PartialResult read_part(const PlayoutConfig& config, const JsonField& tally) {
  if (const PlayoutPolicy policy = read_stream(tally).policy; policy != config.stream().policy)
    throw BadResult({fmt::format("it was played with `policy` {}: use the same", name(policy))});
  const JsonField settings = tally["settings"];
  const std::string weights =
      settings.json().contains("weights") ? settings["weights"].text() : PolicyWeights().name();
  if (const std::string ours = config.options().weights.value_or(PolicyWeights()).name();
      weights != ours) {
    throw BadResult(
        {fmt::format("it was played with the weights {}, not {}: use the same `weights`",
                     quote(weights), quote(ours))});
  }
  for (const auto& [setting, ours] : settings_of(config)) {
    if (const std::string theirs = settings[setting].text(); theirs != ours) {
      throw BadResult({fmt::format("it was played with {} {}, not {}: use the same settings",
                                   setting, quote(theirs), quote(ours))});
    }
  }
  const std::int64_t games = tally["games"].integer();
  return {.version = static_cast<int>(tally["version"].integer()),
          .first_game = static_cast<std::uint64_t>(tally["first_game"].integer()),
          .games = static_cast<std::uint64_t>(games),
          .totals = read_totals(config, tally, games),
          .backend = read_backend(tally["backend"]),
          .threads = static_cast<int>(tally["threads"].integer(1, max_threads)),
          .seconds = tally["seconds"].real()};
}

/// Returns what `read(tally)` makes of a part's JSON.
template <class Read>
auto read_tally(std::string_view json, Read read) -> Result<decltype(read(JsonField(Json())))> {
  const auto damaged = [](std::string_view why, ErrorKind kind) {
    return Error{fmt::format("its tally is damaged ({}): play this part again", why), kind};
  };
  const Result<Json> report = io::parse_json(json);
  if (!report && report.error().kind == ErrorKind::limit_exceeded) {
    return damaged(report.error().message, report.error().kind);
  }
  if (!report || !report->contains("tally")) {
    return Error{"it holds no whole tally: name what 'hoshi playout --shard I/N --json' printed",
                 ErrorKind::malformed_input};
  }
  try {
    const JsonField tally = JsonField(*report)["tally"];
    check_intact(tally);
    return read(tally);
  } catch (const BadResult& error) {
    if (error.kind() == ErrorKind::malformed_input) return damaged(error.what(), error.kind());
    return Error{error.what(), error.kind()};
  }
}

}  // namespace

std::string to_json(const PlayoutConfig& config, const PartialResult& part) {
  const Totals& totals = part.totals;
  Json tally{{"version", part.version},
             {"first_game", part.first_game},
             {"games", part.games},
             {"ownership", totals.ownership},
             {"ownership_games", totals.ownership_games},
             {"signature", word_text(totals.signature)},
             {"mismatches", totals.mismatches},
             {"first_mismatch", nullptr},
             {"backend", name(part.backend)},
             {"threads", part.threads},
             {"seconds", part.seconds}};
  for (const auto& [setting, value] : settings_of(config)) tally["settings"][setting] = value;
  if (const auto& weights = config.options().weights)
    tally["settings"]["weights"] = weights->name();
  for (const Totals::Group& group : totals.groups)
    tally["by_handicap"].push_back(group_json(group));
  if (const auto& first = totals.first_mismatch) {
    tally["first_mismatch"] = {
        {"game", first->game}, {"description", first->description}, {"sgf", first->sgf}};
  }
  tally["checksum"] = checksum_of(tally);
  return Json{{"tally", std::move(tally)}}.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Result<PartialResult> parse_part(const PlayoutConfig& config, std::string_view json) {
  return read_tally(json, [&](const JsonField& tally) { return read_part(config, tally); });
}

Result<Stream> stream_of_part(std::string_view json) {
  return read_tally(json, [](const JsonField& tally) { return read_stream(tally); });
}

}  // namespace hoshi::detail::playout
