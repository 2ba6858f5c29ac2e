// hoshi handicap: advises the stones and komi for two ranks.
#include "common/handicap.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "hoshi/picture.hpp"
#include "hoshi/sgf.hpp"
#include "options.hpp"
#include "os/files.hpp"
#include "output.hpp"

namespace hoshi::cli::handicap_command {
namespace {

using common::HandicapGame;

/// Reads two ranks. Without quotes, "15 kyu" arrives as two words.
std::vector<Rank> read_ranks(const std::vector<std::string>& words) {
  std::vector<Rank> ranks;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string text = words[i];
    if (i + 1 < words.size() && parse_rank(text + ' ' + words[i + 1]) && !parse_rank(text)) {
      text += ' ' + words[++i];
    }
    ranks.push_back(*parse_rank(text));
  }
  if (ranks.size() != 2) throw BadResult({"name two ranks, as in: hoshi handicap 15k 9k"});
  return ranks;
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
  for (const std::string& point : game.point_names()) stones += ' ' + point;
  fmt::print("stones       {}; {} moves first\n", stones, name(first_to_move(record.handicap)));

  const int compensation = game.compensation();
  fmt::print(
      "komi         {} under {} rules{}\n", record.komi->points(), name(record.rules->set),
      compensation > 0 ? fmt::format(", and White gets {} for the stones", compensation) : "");
  fmt::print("Black needs  {}\n", win_condition(game));
  for (const std::string& note : game.notes()) fmt::print("\n{}\n", note);
  if (!record.setup.black.empty()) fmt::print("\n{}", to_text(Picture{record.size, record.setup}));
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
  const std::vector<Rank> ranks = read_ranks(arguments.operands);
  const HandicapGame game = common::read_handicap_game(arguments, ranks[0], ranks[1]);
  if (const auto path = arguments.get("--sgf")) {
    detail::os::write_file(*path, to_sgf(game.record), is_unplayed_game).value();
  }
  arguments.has("--json") ? print_json(report_fields(game)) : print_text(game);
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
