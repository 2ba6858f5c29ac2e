// hoshi score: counts the last position of each game record.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "common/score.hpp"
#include "core/text.hpp"
#include "hoshi/picture.hpp"
#include "hoshi/record_score.hpp"
#include "options.hpp"
#include "records.hpp"

namespace hoshi::cli::score_command {
namespace {

constexpr std::array<std::string_view, 2> color_names{"black", "white"};

/// What the flags ask of every game.
struct Request {
  ScoreOptions options;  // Without the rules, komi and handicap, which are each game's own.
  const Arguments* arguments = nullptr;  // Listed dead stones are read for each size of board.
  Finish finish = Finish::automatic;
  std::optional<Network> network;  // The built-in one is decoded only if a game needs it.
  Color counted = Color::black;
  bool explain = false;
  bool as_json = false;
  std::optional<std::string> svg;
  std::optional<std::string> dunhuang_flag;
};

Request read_request(const Arguments& arguments) {
  Request request;
  request.options.backend = read_backend(arguments);
  request.options.count_false_eyes = arguments.has("--count-false-eyes");
  request.options.dunhuang = {.win_only = arguments.has("--win-only"),
                              .claimed = !arguments.has("--unclaimed"),
                              .courtesy = arguments.has("--courtesy")};
  for (const char* const flag : {"--win-only", "--unclaimed", "--courtesy"}) {
    if (arguments.has(flag)) request.dunhuang_flag = flag;
  }
  request.finish = common::read_finish(arguments);
  request.arguments = &arguments;
  if (arguments.has("--network")) request.network = common::read_network(arguments);
  common::read_dead_stones(arguments, *BoardSize::square(max_side));  // Refuses a typo at once.
  if (const auto text = arguments.get("--side")) {
    request.counted = *detail::parse_name<Color>("side", color_names, *text);
  }
  request.explain = arguments.has("--explain") || arguments.has("--side");
  request.as_json = arguments.has("--json");
  request.svg = arguments.get("--svg");
  if (request.svg && arguments.operands.size() > 1) {
    throw BadResult({"--svg draws one game: name one file"});
  }
  if (request.svg) check_svg_output(*request.svg);
  return request;
}

/// One game, counted.
class Report {
 public:
  Report(const Request& request, const RecordedGame& game)
      : request_(request), game_(game), options_(request.options), size_(game.record.size) {
    if (request.dunhuang_flag && game.rules.counting != Counting::prisoners) {
      throw BadResult({fmt::format("{} needs --rules dunhuang", *request.dunhuang_flag)});
    }
    options_.rules = game.rules;
    options_.komi = game.komi;
    options_.handicap = game.record.handicap;
    DeadStoneChoice dead = common::read_dead_stones(*request.arguments, size_);
    dead.network = request.network;
    scored_ = *score(game.record, options_, dead, request.finish);
  }

  bool has_an_illegal_move() const { return scored_.judgement.verdict != Verdict::legal; }

  std::string json() const {
    const Score& score = scored_.score;
    const auto by_color = [](const auto& values) {
      return Json{{"black", values.black}, {"white", values.white}};
    };
    Json json{{"rules", name(game_.rules.set)},
              {"komi", game_.komi.points()},
              {"handicap", options_.handicap},
              {"result", result_text(scored_)},
              {"score", score.margin},
              {"points", by_color(score.points)},
              {"prisoners", by_color(score.prisoners)},
              {"dead", vertices(scored_.ending.dead)},
              {"ownership", ownership_rows()},
              {"finishing_moves", finishing_moves()}};
    if (game_.rules.counting != Counting::area || game_.rules.tax != Tax::by_counting) {
      json["seki"] = vertices(score.seki);
      json["false_eyes"] = vertices(score.false_eyes);
    }
    if (game_.rules.counting == Counting::prisoners) {
      json["chips"] = score.chips;
      json["forced_answers"] = by_color(scored_.ending.forced_answers);
    }
    if (scored_.life) {
      json["unfinished"] = scored_.life->looks_unfinished;
      json["unclear"] = vertices(scored_.life->unclear);
      json["open_borders"] = vertices(scored_.life->open_borders);
    }
    if (!game_.record.result.empty()) json["recorded_result"] = game_.record.result;
    if (request_.explain) json["explanation"] = explanation();
    if (!scored_.warnings.empty()) json["warnings"] = scored_.warnings;
    return game_.json_line(json);
  }

  std::string text(bool with_board) const {
    std::string text = fmt::format("{}: {}\n", game_.label(), summary());
    if (!game_.record.result.empty()) {
      text += fmt::format("  recorded: {}\n", detail::printable(game_.record.result));
    }
    if (!scored_.ending.dead.empty()) {
      text += fmt::format("  dead: {}\n", fmt::join(vertices(scored_.ending.dead), ","));
    }
    for (const std::string& warning : scored_.warnings) text += "  warning: " + warning + '\n';
    if (with_board) {
      text += fmt::format("\n{}\nX O alive, x o dead, {}+ Black's point, - White's point\n",
                          to_text(picture()), scored_.finishing_moves.empty() ? "" : "B W added, ");
    }
    return request_.explain ? fmt::format("{}\n{}\n", text, explanation()) : text;
  }

  std::string svg() const {
    const LifeEstimate life =
        scored_.life
            ? *scored_.life
            : estimate_life(*Board::from_stones(size_, scored_.ending.stones),
                            read_seed(*request_.arguments), request_.network.value_or(Network()));
    Picture drawing = picture();
    drawing.ownership.assign(life.ownership.begin(), life.ownership.end());
    return to_svg(drawing);
  }

 private:
  std::string summary() const {
    std::string text = result_text(scored_);
    if (scored_.score.chips > 0) text += fmt::format(", {} chips", scored_.score.chips);
    text += fmt::format("; {} rules, komi {}", name(game_.rules.set), game_.komi.points());
    return options_.handicap < 2 ? text : fmt::format("{}, handicap {}", text, options_.handicap);
  }

  std::string explanation() const {
    std::string count = *explain_score(scored_.ending, options_, request_.counted);
    if (scored_.finishing_moves.empty()) return count;
    return fmt::format("Finish the game: {}.\n{}", fmt::join(finishing_moves(), ", "), count);
  }

  std::vector<std::string> finishing_moves() const {
    std::vector<std::string> moves;
    moves.reserve(scored_.finishing_moves.size());
    for (const Move& move : scored_.finishing_moves) moves.push_back(to_string(move, size_));
    return moves;
  }

  Picture picture() const {
    Picture picture{
        size_, scored_.ending.stones, scored_.ending.dead, scored_.score.territory, {}, summary()};
    for (const Move& move : scored_.finishing_moves) picture.added.push_back(*move.point);
    return picture;
  }

  std::vector<std::string> vertices(const PointSet& points) const {
    std::vector<std::string> names;
    for (const Point point : points) names.push_back(to_string(point, size_));
    return names;
  }

  std::vector<std::string> ownership_rows() const {
    std::vector<std::string> rows(size_.rows(), std::string(size_.columns(), '.'));
    for (const Point point : scored_.score.owned.black) rows[point.row()][point.column()] = 'B';
    for (const Point point : scored_.score.owned.white) rows[point.row()][point.column()] = 'W';
    return rows;
  }

  const Request& request_;
  const RecordedGame& game_;
  ScoreOptions options_;
  BoardSize size_;
  RecordScore scored_;
};

Exit run(const Arguments& arguments) {
  const Request request = read_request(arguments);
  return for_each_game(arguments, true, [&](const RecordedGame& game) {
    const bool is_only_file =
        arguments.operands.size() == 1 && game.origin.file == arguments.operands[0];
    const bool is_only_game = is_only_file && !game.origin.in_collection;
    if (request.svg && !is_only_game) {
      throw BadResult({"--svg draws one game: name a file that holds only one"});
    }
    const Report report(request, game);
    if (request.svg) write_svg(*request.svg, report.svg());
    return GameReport{
        request.as_json ? report.json() : report.text(is_only_game || request.explain),
        report.has_an_illegal_move() ? Exit::finding : Exit::success};
  });
}

}  // namespace

Command describe() {
  return {
      .name = "score",
      .summary = "Count the last position of game records",
      .options = {option::rules,
                  option::komi,
                  option::ko,
                  option::suicide,
                  {"--dead", "WHICH",
                   "auto, marked, none, or chains such as A1,B2 [auto; tromp-taylor: none]"},
                  {"--finish", "WHEN",
                   "Play out neutral points and protective moves: auto, always or never [auto]"},
                  {"--explain", "", "Show the count step by step"},
                  {"--side", "COLOUR", "Explain the Chinese count of black or white [black]"},
                  {"--svg", "FILE",
                   "Draw the territory, the dead stones and a heat map of ownership"},
                  {"--count-false-eyes", "",
                   "Count as territory even false eyes that must be filled"},
                  {"--win-only", "", "Dunhuang: no chips, and Black loses on equal prisoners"},
                  {"--unclaimed", "", "Dunhuang: the chips were not claimed in time"},
                  {"--courtesy", "", "Dunhuang: at most two answers to cannon stones count"},
                  option::network,
                  option::seed,
                  option::charset,
                  option::threads,
                  option::backend,
                  option::json},
      .run = run,
      .operands = option::files,
      .examples = {"hoshi score game.sgf --explain", "hoshi score games/ --rules japanese --json"}};
}

}  // namespace hoshi::cli::score_command
