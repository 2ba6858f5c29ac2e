// hoshi handicap: advises the stones and komi for two ranks.
#include "hoshi/handicap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "hoshi/advice.hpp"
#include "hoshi/picture.hpp"
#include "hoshi/sgf.hpp"
#include "options.hpp"
#include "os/files.hpp"
#include "output.hpp"

namespace hoshi::cli::handicap_command {
namespace {

/// The game that two players should set up.
struct HandicapGame {
  ByColor<Rank> ranks;
  Novices novices;
  Advice advice;
  Record record;

  int stones() const { return advice.handicap >= 2 ? advice.handicap : 0; }
  bool black_places_them() const { return stones() > 0 && record.setup.black.empty(); }
  int compensation() const {
    return compensation_points(record.rules->compensation, record.handicap);
  }

  /// The least whole number that wins for Black: under area counting the points that Black owns,
  /// and otherwise Black's lead before komi.
  int points_to_win() const {
    const Rules& rules = *record.rules;
    const double lead = record.komi->points() + compensation();
    const double tie = rules.counting == Counting::area ? (record.size.points() + lead) / 2 : lead;
    return static_cast<int>(rules.tie == Tie::black ? std::ceil(tie) : std::floor(tie) + 1);
  }
};

/// Black is the weaker. Without quotes, "15 kyu" arrives as two words.
ByColor<Rank> read_ranks(const std::vector<std::string>& words) {
  std::vector<Rank> ranks;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string text = words[i];
    if (i + 1 < words.size() && parse_rank(text + ' ' + words[i + 1]) && !parse_rank(text)) {
      text += ' ' + words[++i];
    }
    ranks.push_back(*parse_rank(text));
  }
  if (ranks.size() != 2) throw BadResult({"name two ranks, as in: hoshi handicap 15k 9k"});
  return {std::min(ranks[0], ranks[1]), std::max(ranks[0], ranks[1])};
}

PointSet read_stones(const Arguments& arguments, int handicap) {
  const Placement placement = read_placement(arguments);
  if (const auto named = read_named_stones(arguments, BoardSize())) {
    if (handicap >= 2 && named->size() == handicap) return *named;
    throw BadResult(
        {handicap < 2
             ? "these ranks play without stones: leave out --stones"
             : fmt::format("the handicap is {0} stones: name {0} points in --stones", handicap)});
  }
  return placement == Placement::free ? PointSet() : *handicap_stones({}, handicap, placement);
}

HandicapGame set_up_game(const Arguments& arguments) {
  const ByColor<Rank> ranks = read_ranks(arguments.operands);
  const Novices novices = arguments.has("--novice") ? Novices::three_stones : Novices::by_table;
  const Advice advice = advise_handicap(ranks.black, ranks.white, novices);
  Record record;
  record.rules = read_rules(arguments);
  record.handicap = advice.handicap;
  record.komi = read(arguments, "--komi", parse_komi)
                    .value_or(default_komi(record.rules->set, advice.handicap));
  record.setup.black = read_stones(arguments, advice.handicap);
  record.to_move = record.setup.black.empty() ? Color::black : Color::white;
  record.ranks = {to_string(ranks.black), to_string(ranks.white)};
  return {ranks, novices, advice, std::move(record)};
}

std::vector<std::string> notes_on(const HandicapGame& game) {
  const auto& [black, white] = game.ranks;
  const Advice& advice = game.advice;
  std::vector<std::string> notes;
  if (advice.pairing == Pairing::too_wide) {
    notes.emplace_back(
        "Avoid this pairing. If it must be played, Black takes nine stones, and the organiser may "
        "give Black extra komi.");
  }
  if (advice.extrapolated) notes.emplace_back("The tables omit this pair: it is extrapolated.");
  if (black.is_dan()) {
    notes.emplace_back("Dan players normally play each other even.");
  } else if (white.is_dan()) {
    notes.emplace_back("This applies when the kyu player is competing for promotion.");
  }
  const Advice by_table = advise_handicap(black, white, Novices::by_table);
  if (by_table != advise_handicap(black, white, Novices::three_stones)) {
    notes.emplace_back(game.novices == Novices::by_table
                           ? "For 25k to 21k the table is optional: --novice gives three stones."
                           : "These are the flat three stones for 25k to 21k, not the table's.");
  }
  return notes;
}

std::vector<std::string> point_names(const Record& record) {
  std::vector<std::string> names;
  for (const Point point : record.setup.black) names.push_back(to_string(point, record.size));
  return names;
}

std::string headline(const HandicapGame& game) {
  switch (game.advice.pairing) {
    case Pairing::even: return "an even game";
    case Pairing::no_komi: return "a no-komi game";
    case Pairing::too_wide: return "the gap is too wide";
    case Pairing::stones: break;
  }
  return fmt::format("{} stones", game.stones());
}

std::string win_condition(const HandicapGame& game) {
  const Record& record = game.record;
  const int needs = game.points_to_win();
  if (record.rules->counting == Counting::area) {
    return fmt::format("{} of the {} points", needs, record.size.points());
  }
  const std::string_view counted =
      record.rules->counting == Counting::territory ? "territory and prisoners" : "prisoners";
  return needs > 0 ? fmt::format("a lead of {} in {}, before komi", needs, counted)
                   : fmt::format("to trail by at most {} in {}, before komi", -needs, counted);
}

void print_text(const HandicapGame& game) {
  const Record& record = game.record;
  fmt::print("{} (Black) against {} (White): {}\n\n", record.ranks.black, record.ranks.white,
             headline(game));
  std::string stones = game.stones() == 0 ? "none" : fmt::format("{},", game.stones());
  if (game.stones() > 0) stones += game.black_places_them() ? " where Black likes" : " on";
  for (const std::string& point : point_names(record)) stones += ' ' + point;
  fmt::print("stones       {}; {} moves first\n", stones, name(first_to_move(record.handicap)));

  const int compensation = game.compensation();
  fmt::print(
      "komi         {} under {} rules{}\n", record.komi->points(), name(record.rules->set),
      compensation > 0 ? fmt::format(", and White gets {} for the stones", compensation) : "");
  fmt::print("Black needs  {}\n", win_condition(game));
  for (const std::string& note : notes_on(game)) fmt::print("\n{}\n", note);
  if (!record.setup.black.empty()) fmt::print("\n{}", to_text(Picture{record.size, record.setup}));
}

Json to_json(const HandicapGame& game) {
  const Record& record = game.record;
  return {{"kind", name(game.advice.pairing)},
          {"stones", game.stones()},
          {"komi", record.komi->points()},
          {"black", record.ranks.black},
          {"white", record.ranks.white},
          {"points", point_names(record)},
          {"rules", name(record.rules->set)},
          {"compensation", game.compensation()},
          {"black_needs", game.points_to_win()},
          {"extrapolated", game.advice.extrapolated},
          {"notes", notes_on(game)}};
}

/// A file that this command wrote may be replaced, until someone plays or writes in it.
bool is_unplayed_game(std::string_view sgf) {
  const Result<std::vector<Record>> games = parse_sgf(sgf);
  if (!games) return false;
  const Record& game = games->front();
  return game.moves.empty() && game.comment.empty() && !game.ranks.black.empty() &&
         to_sgf(game) == sgf;
}

Exit run(const Arguments& arguments) {
  const HandicapGame game = set_up_game(arguments);
  if (const auto path = arguments.get("--sgf")) {
    detail::os::write_file(*path, to_sgf(game.record), is_unplayed_game).value();
  }
  arguments.has("--json") ? print_json(to_json(game)) : print_text(game);
  return Exit::success;
}

}  // namespace

Command describe() {
  return {.name = "handicap",
          .summary = "Advise the handicap and komi for two ranks on 19x19",
          .options = {{"--novice", "",
                       "For 25k to 21k, a flat three stones in place of the table's handicap"},
                      option::rules,
                      option::komi,
                      option::placement,
                      option::stones,
                      {"--sgf", "FILE", "Write the game, ready to play, as SGF"},
                      option::json},
          .run = run,
          .operands = Option{"RANK", "", "Two ranks in either order, such as 15k 9k"},
          .examples = {"hoshi handicap 15k 9k",
                       "hoshi handicap 3d 2k --rules japanese --sgf start.sgf"}};
}

}  // namespace hoshi::cli::handicap_command
