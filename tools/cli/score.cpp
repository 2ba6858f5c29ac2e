#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "board/stones.hpp"
#include "core/spelling.hpp"
#include "core/text.hpp"
#include "hoshi/picture.hpp"
#include "hoshi/record_score.hpp"
#include "options.hpp"
#include "records.hpp"

namespace hoshi::cli::score_command {
namespace {

constexpr std::array<std::string_view, 3> dead_names{"auto", "marked", "none"};
constexpr std::array<std::string_view, 2> color_names{"black", "white"};

/// What the flags ask of every game.
struct Request {
  ScoreOptions options;  // But for the rules, komi and handicap, which each game has its own of.
  DeadStoneChoice dead;
  std::string dead_points;  // Where they are depends on the size of the board.
  Color counted = Color::black;
  bool explain = false;
  bool as_json = false;
  std::optional<std::string> svg;
  std::optional<std::string> dunhuang_flag;
};

void read_dead(const std::string& text, Request& request) {
  if (const auto source = detail::parse_name<DeadStones>("", dead_names, text)) {
    request.dead.source = *source;
    return;
  }
  if (const auto points = parse_points(text, *BoardSize::square(max_side)); !points) {
    const bool names_points = text.find_first_of("0123456789") != std::string::npos;
    throw BadResult(
        {names_points
             ? "--dead: " + points.error().message
             : fmt::format("invalid --dead {}{}: use auto, marked, none or points such as A1,B2",
                           detail::quote(text), detail::suggestion(text, dead_names))});
  }
  request.dead.source = DeadStones::listed;
  request.dead_points = text;
}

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
  request.dead.seed = read_seed(arguments);
  if (const auto text = arguments.get("--dead")) read_dead(*text, request);
  if (const auto text = arguments.get("--side")) {
    request.counted = *detail::parse_name<Color>("side", color_names, *text);
  }
  request.explain = arguments.has("--explain") || arguments.has("--side");
  request.as_json = arguments.has("--json");
  request.svg = arguments.get("--svg");
  if (request.svg && arguments.operands.size() > 1) {
    throw BadResult({"--svg draws one game: name one file"});
  }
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
    DeadStoneChoice dead = request.dead;
    if (dead.source == DeadStones::listed) dead.listed = *parse_points(request.dead_points, size_);
    counted_ = *score(game.record, options_, dead);
  }

  bool has_an_illegal_move() const { return counted_.judgement.verdict != Verdict::legal; }

  std::string json() const {
    const Score& score = counted_.score;
    const auto by_color = [](const auto& values) {
      return Json{{"black", values.black}, {"white", values.white}};
    };
    Json json{{"rules", name(game_.rules.set)},
              {"komi", game_.komi.points()},
              {"handicap", options_.handicap},
              {"result", result_text(counted_)},
              {"score", score.margin},
              {"points", by_color(score.points)},
              {"prisoners", by_color(score.prisoners)},
              {"dead", vertices(counted_.ending.dead)},
              {"ownership", ownership_rows()}};
    if (game_.rules.counting != Counting::area) {
      json["seki"] = vertices(score.seki);
      json["false_eyes"] = vertices(score.false_eyes);
    }
    if (game_.rules.counting == Counting::prisoners) {
      json["chips"] = score.chips;
      json["forced_answers"] = by_color(counted_.ending.forced_answers);
    }
    if (counted_.life) {
      json["unfinished"] = counted_.life->looks_unfinished;
      json["unclear"] = vertices(counted_.life->unclear);
      json["open_borders"] = vertices(counted_.life->open_borders);
    }
    if (!game_.record.result.empty()) json["recorded_result"] = game_.record.result;
    if (request_.explain) json["explanation"] = explanation();
    if (!counted_.warnings.empty()) json["warnings"] = counted_.warnings;
    return game_.json_line(json);
  }

  std::string text(bool with_board) const {
    std::string text = fmt::format("{}: {}\n", game_.label(), summary());
    if (!game_.record.result.empty()) {
      text += fmt::format("  recorded: {}\n", detail::printable(game_.record.result));
    }
    if (!counted_.ending.dead.empty()) {
      text += fmt::format("  dead: {}\n", detail::board::point_list(counted_.ending.dead, size_));
    }
    for (const std::string& warning : counted_.warnings) text += "  warning: " + warning + '\n';
    if (with_board) {
      text += fmt::format("\n{}\nX O alive, x o dead, + Black's point, - White's point\n",
                          to_text(picture()));
    }
    return request_.explain ? fmt::format("{}\n{}\n", text, explanation()) : text;
  }

  std::string svg() const {
    const LifeEstimate life =
        counted_.life ? *counted_.life
                      : estimate_life(*Board::from_stones(size_, counted_.ending.stones),
                                      counted_.to_move, request_.dead.seed);
    Picture drawing = picture();
    drawing.ownership.assign(life.ownership.begin(), life.ownership.end());
    return to_svg(drawing);
  }

 private:
  std::string summary() const {
    std::string text = result_text(counted_);
    if (counted_.score.chips > 0) text += fmt::format(", {} chips", counted_.score.chips);
    text += fmt::format("; {} rules, komi {}", name(game_.rules.set), game_.komi.points());
    return options_.handicap < 2 ? text : fmt::format("{}, handicap {}", text, options_.handicap);
  }

  std::string explanation() const {
    return *explain_score(counted_.ending, options_, request_.counted);
  }

  Picture picture() const {
    return {size_,    counted_.ending.stones, counted_.ending.dead, counted_.score.territory, {},
            summary()};
  }

  std::vector<std::string> vertices(const PointSet& points) const {
    std::vector<std::string> names;
    for (const Point point : points) names.push_back(to_string(point, size_));
    return names;
  }

  std::vector<std::string> ownership_rows() const {
    std::vector<std::string> rows(size_.rows(), std::string(size_.columns(), '.'));
    for (const Point point : counted_.score.owned.black) rows[point.row()][point.column()] = 'B';
    for (const Point point : counted_.score.owned.white) rows[point.row()][point.column()] = 'W';
    return rows;
  }

  const Request& request_;
  const RecordedGame& game_;
  ScoreOptions options_;
  BoardSize size_;
  RecordScore counted_;
};

Exit run(const Arguments& arguments) {
  const Request request = read_request(arguments);
  return for_each_game(arguments, [&](const RecordedGame& game) {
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
                  {"--explain", "", "Show the count step by step"},
                  {"--side", "COLOUR", "Explain the Chinese count of black or white [black]"},
                  {"--svg", "FILE",
                   "Draw the territory, the dead stones and a heat map of ownership"},
                  {"--count-false-eyes", "",
                   "Count as territory even false eyes that must be filled"},
                  {"--win-only", "", "Dunhuang: no chips, and Black loses on equal prisoners"},
                  {"--unclaimed", "", "Dunhuang: the chips were not claimed in time"},
                  {"--courtesy", "", "Dunhuang: at most two answers to cannon stones count"},
                  option::seed,
                  option::threads,
                  option::backend,
                  option::json},
      .run = run,
      .operands = option::files,
      .examples = {"hoshi score game.sgf --explain", "hoshi score games/ --rules japanese --json"}};
}

}  // namespace hoshi::cli::score_command
