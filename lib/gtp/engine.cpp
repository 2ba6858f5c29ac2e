// The failures that the specification names are sent word for word, as controllers match on them.
#include "gtp/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "gtp/ending.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/picture.hpp"
#include "hoshi/sgf.hpp"
#include "hoshi/version.hpp"
#include "io/rules_text.hpp"
#include "io/sgf/katago_rules.hpp"

namespace hoshi::detail::gtp {
namespace {

using namespace std::string_literals;

const Result<std::string> empty_reply = std::string();

Error syntax_error(std::string_view detail) { return {fmt::format("syntax error: {}", detail)}; }

Result<int> read_int(std::string_view text) {
  const std::optional<int> number = parse_number<int>(text);
  if (!number || *number < 0) {
    return syntax_error(fmt::format("{} is not a whole number from 0 to 2^31 - 1", quote(text)));
  }
  return *number;
}

Result<Color> read_color(std::string_view text) {
  const Result<Color> color = parse_gtp_color(text);
  return color ? color : syntax_error(color.error().message);
}

os::Seconds read_seconds(std::string_view text) {
  const std::optional<double> seconds = parse_number<double>(text);
  return os::Seconds(seconds >= 0 && seconds < 1e9 ? *seconds : *read_int(text));
}

/// Whether a word is a point of any board, or a pass.
bool is_vertex(std::string_view text) {
  return static_cast<bool>(parse_gtp_move(Color::black, text, *BoardSize::square(max_side)));
}

/// A komi that gives every game the same winner as `points` does.
Komi equivalent_komi(double points) {
  const double between = std::floor(points) == points ? points : std::floor(points) + 0.5;
  return *Komi::of(std::clamp<double>(between, -Komi::limit, Komi::limit));
}

Rules read_rules(std::string_view text) {
  if (const std::optional<Rules> rules = io::parse_rules_text(text)) return *rules;
  throw BadResult(syntax_error(
      fmt::format("{} is no rule set such as japanese, nor KataGo's JSON", quote(text))));
}

/// A name that KataGo does not know may still be one that records have.
Rules read_katago_rules(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text += word;
  const Result<Rules> rules = io::parse_katago_rules(text);
  if (rules) return *rules;
  if (io::lists_katago_options(text)) throw BadResult(syntax_error(rules.error().message));
  return read_rules(text);
}

bool allows_undo(const Rules& rules) { return rules.set != RuleSet::dunhuang; }

std::string lines(std::span<const std::string_view> items) {
  std::string text;
  for (const std::string_view item : items) text += fmt::format("{}\n", item);
  return text;
}

}  // namespace

struct GtpEngine::Entry {
  std::string_view name;
  /// One word for each argument; the last may be "[OPTIONAL]" or "MANY...".
  std::string_view usage;
  /// It may also fail by reading a failed Result.
  Reply (*run)(GtpEngine&, Words);

  bool takes(std::size_t count) const {
    const std::size_t named = usage.empty() ? 0 : split(usage, ' ').size();
    return count == named || usage.ends_with("...") || (usage.ends_with(']') && count + 1 == named);
  }
};

std::span<const GtpEngine::Entry> GtpEngine::entries() {
  using E = GtpEngine&;
  static constexpr auto table = std::to_array<Entry>({
      {"protocol_version", "", [](E, Words) -> Reply { return "2"s; }},
      {"name", "", [](E, Words) -> Reply { return "hoshi"s; }},
      {"version", "", [](E, Words) -> Reply { return std::string(version()); }},
      {"known_command", "NAME",
       [](E e, Words w) -> Reply {
         return fmt::format("{}", std::ranges::count(e.command_names(), w[0]) > 0);
       }},
      {"list_commands", "", [](E e, Words) -> Reply { return lines(e.command_names()); }},
      {"quit", "",
       [](E e, Words) -> Reply {
         e.has_quit_ = true;
         return empty_reply;
       }},

      {"boardsize", "SIZE [ROWS]", [](E e, Words w) { return e.resize(w); }},
      {"rectangular_boardsize", "COLUMNS ROWS", [](E e, Words w) { return e.resize(w); }},
      {"clear_board", "", [](E e, Words) { return e.start_game(e.game_.board().size()); }},
      {"komi", "POINTS", [](E e, Words w) { return e.set_komi(w); }},
      {"fixed_handicap", "STONES", [](E e, Words w) { return e.place_handicap(w, false); }},
      {"place_free_handicap", "STONES", [](E e, Words w) { return e.place_handicap(w, true); }},
      {"set_free_handicap", "VERTEX...", [](E e, Words w) { return e.set_free_handicap(w); }},
      {"loadsgf", "FILE [MOVE]", [](E e, Words w) { return e.load_record(w); }},

      {"play", "COLOR VERTEX", [](E e, Words w) { return e.play(w); }},
      {"is_legal", "COLOR VERTEX", [](E e, Words w) { return e.is_legal(w); }},
      {"genmove", "COLOR", [](E e, Words w) { return e.generate_move(w, Request::play); }},
      {"reg_genmove", "COLOR", [](E e, Words w) { return e.generate_move(w, Request::suggest); }},
      {"kgs-genmove_cleanup", "COLOR",
       [](E e, Words w) { return e.generate_move(w, Request::clean_up); }},
      {"undo", "", [](E e, Words) { return e.undo(); }},
      {"time_settings", "MAIN PERIOD STONES", [](E e, Words w) { return e.set_time(w); }},
      {"time_left", "COLOR SECONDS STONES", [](E e, Words w) { return e.set_time_left(w); }},
      {"kgs-time_settings", "SYSTEM TIMES...", [](E e, Words w) { return e.set_kgs_time(w); }},
      {"kgs-rules", "NAME", [](E e, Words w) { return e.set_rules(read_rules(w[0])); }},
      {"kata-set-rules", "RULES...", [](E e, Words w) { return e.set_rules(read_katago_rules(w)); }},
      {"kata-get-rules", "", [](E e, Words) -> Reply { return io::katago_json(e.game_.rules()); }},
      {"set_random_seed", "SEED", [](E e, Words w) { return e.set_seed(w); }},

      {"final_score", "",
       [](E e, Words) -> Reply { return e.result(); }},
      {"final_status_list", "STATUS", [](E e, Words w) { return e.final_status_list(w); }},
      {"showboard", "", [](E e, Words) { return e.show_board(); }},

      {"gogui-rules_game_id", "", [](E, Words) -> Reply { return "Go"s; }},
      {"gogui-rules_board", "", [](E e, Words) -> Reply { return to_string(e.game_.board()); }},
      {"gogui-rules_board_size", "",
       [](E e, Words) -> Reply {
         const BoardSize size = e.game_.board().size();
         return size.is_square() ? std::to_string(size.columns())
                                 : fmt::format("{} {}", size.columns(), size.rows());
       }},
      {"gogui-rules_side_to_move", "",
       [](E e, Words) -> Reply { return std::string(name(e.game_.to_move())); }},
      {"gogui-rules_legal_moves", "", [](E e, Words) { return e.legal_moves(); }},
      {"gogui-rules_captured_count", "",
       [](E e, Words) -> Reply {
         const Board& board = e.game_.board();
         return fmt::format("{} {}", board.prisoners(Color::black), board.prisoners(Color::white));
       }},
      {"gogui-rules_final_result", "",
       [](E e, Words) -> Reply {
         return e.game_.is_over() ? e.result() : "unknown";
       }},
      {"gogui-analyze_commands", "",
       [](E, Words) -> Reply {
         return "plist/Dead Stones/final_status_list dead\n"
                "string/Final Score/final_score\n"
                "pstring/Legal Moves/gogui-rules_legal_moves\n"
                "string/Show Board/showboard"s;
       }},
  });
  return table;
}

GtpEngine::GtpEngine(const GtpEngineOptions& options)
    : options_(options),
      game_(options.size.value_or(BoardSize()), options.overrides.rules_over(std::nullopt)),
      random_(options.seed) {
  if (options.overrides.komi) komi_ = options.overrides.komi->points();
}

std::string GtpEngine::respond(std::string_view line) {
  const std::optional<GtpCommand> command = parse_gtp_command(line.substr(0, max_gtp_message));
  if (!command) return {};
  const Reply reply = line.size() > max_gtp_message
                          ? syntax_error(fmt::format("over {} bytes", max_gtp_message))
                          : execute(*command);
  return write_gtp_response(
      command->id, reply ? GtpResponse{true, *reply} : GtpResponse{false, reply.error().message});
}

GtpEngine::Reply GtpEngine::execute(const GtpCommand& command) {
  const auto entry = std::ranges::find(entries(), command.name, &Entry::name);
  if (entry == entries().end()) return Error{"unknown command"};
  if (!entry->takes(command.arguments.size())) {
    return syntax_error(trim(fmt::format("use {} {}", entry->name, entry->usage)));
  }
  try {
    return entry->run(*this, command.arguments);
  } catch (const BadResult& failure) {
    return Error{failure.what()};
  }
}

std::vector<std::string_view> GtpEngine::command_names() const {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries()) {
    if (entry.name == "undo" && !allows_undo(game_.rules())) continue;
    // GoGui would replace the game that is open by a new one of this size.
    if (entry.name == "gogui-rules_board_size" && !options_.size) continue;
    names.push_back(entry.name);
  }
  return names;
}

Result<Move> GtpEngine::read_move(Words words) const {
  const Color color = *read_color(words[0]);
  Result<Move> move = parse_gtp_move(color, words[1], game_.board().size());
  if (move) return move;
  // A vertex of a larger board is well formed, and illegal.
  if (is_vertex(words[1])) return Move{color, Point(-1, -1)};
  return syntax_error(move.error().message);
}

bool GtpEngine::is_board_empty() const { return game_.board().stones() == Stones{}; }

/// Some controllers send handicap stones as Black's first moves.
int GtpEngine::handicap() const {
  if (handicap_ > 0 || game_.start().stones() != Stones()) return handicap_;
  int stones = 0;
  for (const Move& move : game_.moves()) {
    if (move.is_pass() != (move.color == Color::white)) break;
    stones += move.is_pass() ? 0 : 1;
  }
  return stones >= 2 ? stones : 0;
}

std::string GtpEngine::result() const {
  return final_score(game_, komi_, handicap(), options_.network);
}

GtpEngine::Reply GtpEngine::start_game(BoardSize size, const PointSet& handicap_stones) {
  handicap_ = handicap_stones.size();
  game_ = Game(*Board::from_stones(size, {.black = handicap_stones}), first_to_move(handicap_),
               rules_.value_or(options_.overrides.rules_over(std::nullopt)));
  clocks_.black.reset();
  clocks_.white.reset();
  return empty_reply;
}

GtpEngine::Reply GtpEngine::resize(Words sides) {
  const Result<BoardSize> size = BoardSize::of(*read_int(sides.front()), *read_int(sides.back()));
  if (!size) return Error{"unacceptable size"};
  return start_game(*size);
}

GtpEngine::Reply GtpEngine::set_komi(Words words) {
  const std::optional<double> komi = parse_number<double>(words[0]);
  if (!komi || !std::isfinite(static_cast<float>(*komi))) {
    return syntax_error(fmt::format("{} is not a number such as 7.5", quote(words[0])));
  }
  komi_ = komi;
  return empty_reply;
}

GtpEngine::Reply GtpEngine::place_handicap(Words words, bool freely) {
  const int count = *read_int(words[0]);
  if (!is_board_empty()) return Error{"board not empty"};
  const BoardSize size = game_.board().size();
  const Placement placement =
      freely && count > max_handicap(size, Placement::gtp) ? Placement::free : Placement::gtp;
  if (count < 2 || count > max_handicap(size, placement)) return Error{"invalid number of stones"};
  const PointSet stones = *handicap_stones(size, count, placement, options_.seed);
  *start_game(size, stones);
  return gtp_vertices(stones, size);
}

GtpEngine::Reply GtpEngine::set_free_handicap(Words vertices) {
  if (!is_board_empty()) return Error{"board not empty"};
  const BoardSize size = game_.board().size();
  PointSet stones;
  for (const std::string& vertex : vertices) {
    if (!is_vertex(vertex)) return syntax_error(fmt::format("{} is not a vertex", quote(vertex)));
    if (const Result<Point> point = parse_point(vertex, size)) stones.insert(*point);
  }
  const int count = stones.size();
  if (count != std::ssize(vertices) || count < 2 || count == size.points()) {
    return Error{"bad vertex list"};
  }
  return start_game(size, stones);
}

GtpEngine::Reply GtpEngine::load_record(Words words) {
  const auto cannot_load = [](const Error& why) {
    return Error{"cannot load file: " + why.message};
  };
  const Result<Record> record = load_sgf(words[0]);
  if (!record) return cannot_load(record.error());

  const int length = static_cast<int>(record->moves.size());
  const int moves = words.size() > 1 ? std::clamp(*read_int(words[1]), 1, length + 1) - 1 : length;
  Result<Game> game = replay(*record, options_.overrides.rules_for(*record), moves);
  if (!game) return cannot_load(game.error());

  game_ = std::move(*game);
  handicap_ = std::min(record->handicap, record->size.points());
  const std::optional<Komi> komi = options_.overrides.komi ? options_.overrides.komi : record->komi;
  komi_ = komi ? std::optional(komi->points()) : std::nullopt;
  return empty_reply;
}

GtpEngine::Reply GtpEngine::play(Words words) {
  if (game_.play(*read_move(words)) != Verdict::legal) return Error{"illegal move"};
  return empty_reply;
}

GtpEngine::Reply GtpEngine::is_legal(Words words) const {
  return game_.check(*read_move(words)) == Verdict::legal ? "1"s : "0"s;
}

GtpEngine::Reply GtpEngine::generate_move(Words words, Request request) {
  const Color color = *read_color(words[0]);
  const bool plays = request != Request::suggest;
  // A suggestion ignores the clock and draws from a copy, so that it is the same every time.
  const os::Deadline deadline(plays ? clocks_[color].allowance(game_.board().empty_points().size())
                                    : std::nullopt);
  const std::uint64_t seed = plays ? random_.next() : Random(random_).next();
  const std::optional<Move> move =
      options_.choose({.game = &game_,
                       .color = color,
                       .komi = komi_ ? std::optional(equivalent_komi(*komi_)) : std::nullopt,
                       .handicap = handicap(),
                       .number = seed,
                       .seed = seed,
                       .played = static_cast<int>(game_.moves().size()),
                       .cleans_up = request == Request::clean_up,
                       .deadline = &deadline});
  if (!move) return "resign"s;
  if (plays) {
    if (game_.play(*move) != Verdict::legal) return Error{"illegal move"};
    clocks_[color].spend(deadline.elapsed());
  }
  return gtp_vertex(*move, game_.board().size());
}

GtpEngine::Reply GtpEngine::set_time(Words words) {
  const Clock clock{read_seconds(words[0]), read_seconds(words[1]), *read_int(words[2])};
  clocks_ = {clock, clock};
  return empty_reply;
}

GtpEngine::Reply GtpEngine::set_kgs_time(Words words) {
  constexpr std::array<std::string_view, 4> systems{"none", "absolute", "byoyomi", "canadian"};
  const Result<std::size_t> system =
      find_name("time system", systems, words.empty() ? "" : words[0]);
  if (!system || words.size() != std::array<std::size_t, 4>{1, 2, 4, 4}[*system]) {
    return syntax_error(
        "use none, absolute MAIN, byoyomi MAIN PERIOD PERIODS or canadian MAIN PERIOD STONES");
  }
  Clock clock;
  if (words.size() == 2) clock = {read_seconds(words[1]), {}, 0};
  if (words.size() == 4) {
    const os::Seconds main_time = read_seconds(words[1]);
    const os::Seconds period = read_seconds(words[2]);
    const int count = *read_int(words[3]);
    clock = systems[*system] == "byoyomi" ? Clock::japanese(main_time, period, count)
                                          : Clock(main_time, period, count);
  }
  clocks_ = {clock, clock};
  return empty_reply;
}

GtpEngine::Reply GtpEngine::set_rules(const Rules& rules) {
  Game game(game_.start(), game_.first_to_move(), rules);
  for (const Move& move : game_.moves()) {
    if (game.play(move) != Verdict::legal)
      return Error{"the game has a move that these rules forbid"};
  }
  game_ = std::move(game);
  rules_ = rules;
  return empty_reply;
}

GtpEngine::Reply GtpEngine::set_time_left(Words words) {
  clocks_[*read_color(words[0])].set(read_seconds(words[1]), *read_int(words[2]));
  return empty_reply;
}

GtpEngine::Reply GtpEngine::set_seed(Words words) {
  random_ = Random(key_of(options_.seed, *read_int(words[0])));
  return empty_reply;
}

GtpEngine::Reply GtpEngine::undo() {
  if (!allows_undo(game_.rules()) || !game_.undo()) return Error{"cannot undo"};
  return empty_reply;
}

GtpEngine::Reply GtpEngine::final_status_list(Words words) const {
  constexpr std::array<std::string_view, 3> names{"alive", "seki", "dead"};
  const Result<std::size_t> place = find_name("status", names, words[0]);
  if (!place) return syntax_error(place.error().message);
  const auto [alive, seki, dead] = final_status(game_, options_.network);

  std::string chains;
  for (PointSet rest = std::array{alive, seki, dead}[*place]; !rest.empty();) {
    const PointSet chain = game_.board().chain(*rest.begin());
    chains += gtp_vertices(chain, game_.board().size()) + '\n';
    rest -= chain;
  }
  return chains;
}

GtpEngine::Reply GtpEngine::show_board() const {
  const Board& board = game_.board();
  return fmt::format("\n{}\n{} to move; black (X) has taken {}, white (O) {}",
                     to_text({board.size(), board.stones()}), name(game_.to_move()),
                     board.prisoners(Color::black), board.prisoners(Color::white));
}

GtpEngine::Reply GtpEngine::legal_moves() const {
  if (game_.is_over()) return empty_reply;  // That is how GoGui learns of the end.
  const PointSet points = game_.legal_moves(game_.to_move());
  return gtp_vertices(points, game_.board().size()) + (points.empty() ? "pass" : " pass");
}

}  // namespace hoshi::detail::gtp
