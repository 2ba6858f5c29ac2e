#include "harness/plugin/plugin_engine.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <optional>
#include <vector>

#include "core/text.hpp"
#include "gtp/syntax.hpp"
#include "harness/cases/single_board.hpp"
#include "harness/plugin/batches.hpp"

namespace hoshi::bench {
namespace {

namespace gtp = detail::gtp;

/// Answers the commands of conform(), which are well formed, in the plug-in's process.
///
/// A plug-in's colours alternate from Black. So a game that White begins is played with the colours
/// swapped, and a pass is put before a move out of turn.
class BoardEngine {
 public:
  /// Returns the text of a success, or nothing for a failure.
  std::optional<std::string> respond(const KernelPlugin& plugin, const Library& library,
                                     const gtp::GtpCommand& command) {
    library_ = library;
    const auto& [id, name, words] = command;
    const auto color = [&words = words] { return *gtp::parse_gtp_color(words.at(0)); };
    const auto move = [&, &words = words] {
      return *gtp::parse_gtp_move(color(), words.at(1), line_.size);
    };
    const auto success_if = [](bool holds) {
      return holds ? std::optional<std::string>("") : std::nullopt;
    };
    if (name == "name") return std::filesystem::path(plugin.path()).filename();
    if (name == "list_commands") return commands(plugin);
    if (name == "boardsize") return success_if(start(plugin, *detail::parse_number<int>(words[0])));
    if (name == "clear_board") return success_if(start(plugin, line_.size.columns()));
    if (name == "play") return success_if(play(move()));
    if (name == "undo") return success_if(undo());
    if (name == "is_legal") return is_legal(move());
    if (name == "list_stones") return gtp::gtp_vertices(stones_of(color()), line_.size);
    if (name == "komi") return komi_ = std::stod(words.at(0)), "";
    if (name == "final_score") return score();
    return std::nullopt;
  }

 private:
  std::string commands(const KernelPlugin& plugin) {
    const hoshi_board& board = library_.board;
    return fmt::format("list_stones{}{}{}", board.legal_moves ? "\nis_legal" : "",
                       board.undo ? "\nundo" : "",
                       counts_open_areas(plugin) ? "\nkomi\nfinal_score" : "");
  }

  /// A scorer for finished boards only cannot count the territories that conform() sets up.
  bool counts_open_areas(const KernelPlugin& plugin) {
    int side = max_side;
    while (side > 1 && !start(plugin, side)) --side;
    return library_.board.lead && side > 1 && play({Color::black, Point()}) &&
           library_.board.lead(board_.get()) == side * side;
  }

  bool start(const KernelPlugin& plugin, int side) {
    const Result<BoardSize> size = BoardSize::square(side);
    if (!size || !plugin.plays_on(*size)) return false;
    line_ = {*size};
    turns_.clear();
    board_.reset();
    if (library_.board.create) board_ = new_board(library_.board, *size);
    return true;
  }

  /// Plays for the side to move. A kernel without a board replays the whole line.
  bool push(const Move& move) {
    line_.moves.push_back(move);
    const bool is_legal = board_
                              ? library_.board.play(board_.get(), number_of(move, line_.size)) != 0
                              : replayed().first == std::ssize(line_.moves);
    if (!is_legal) line_.moves.pop_back();
    return is_legal;
  }

  std::pair<int, std::vector<std::uint8_t>> replayed() const {
    ReplayBatch batch({&line_, 1});
    batch.run(library_.kernel);
    return {batch.played[0], batch.boards};
  }

  bool take_turn(Color color) {
    return line_.moves.empty() || line_.moves.back().color != color ||
           push(Move::pass(opponent(color)));
  }

  bool play(const Move& move) {
    const std::size_t before = line_.moves.size();
    if (!take_turn(move.color) || !push(move)) return false;
    turns_.push_back(before);
    return true;
  }

  bool undo() {
    if (turns_.empty()) return false;
    for (; line_.moves.size() > turns_.back(); line_.moves.pop_back())
      library_.board.undo(board_.get());
    turns_.pop_back();
    return true;
  }

  std::string is_legal(const Move& move) {
    take_turn(move.color);
    const Result<PointSet> listed = listed_moves(library_.board, board_.get(), line_.size);
    if (!listed) return listed.error().message;
    return !move.point || listed->contains(*move.point) ? "1" : "0";
  }

  Color first_mover() const { return line_.moves.empty() ? Color::black : line_.moves[0].color; }

  PointSet stones_of(Color color) const {
    std::vector<std::uint8_t> bytes =
        board_ ? std::vector<std::uint8_t>(line_.size.points()) : replayed().second;
    if (board_) library_.board.stones(board_.get(), bytes.data());
    const int wanted = color == first_mover() ? HOSHI_BLACK : HOSHI_WHITE;
    PointSet stones;
    for (const Point point : PointSet::all(line_.size)) {
      if (bytes[line_.size.index(point)] == wanted) stones.insert(point);
    }
    return stones;
  }

  std::string score() const {
    const int lead = library_.board.lead(board_.get());
    const double margin = (first_mover() == Color::black ? lead : -lead) - komi_;
    return margin == 0 ? "0" : fmt::format("{}+{}", margin > 0 ? 'B' : 'W', std::abs(margin));
  }

  Library library_;
  std::shared_ptr<void> board_;
  MoveSequence line_;
  std::vector<std::size_t> turns_;  // The length of the line before each move that was asked for.
  double komi_ = 0;
};

}  // namespace

Result<PluginEngine> plugin_engine(const std::string& path, Seconds timeout) {
  const Result<KernelPlugin> plugin = KernelPlugin::load(path, timeout);
  if (!plugin) return plugin.error();
  if (!plugin->offers().board.play && !plugin->offers().kernel.replay)
    return Error{fmt::format("{} cannot play a given move: define hoshi_get_board", path)};

  const auto child = plugin->child([plugin = *plugin, engine = BoardEngine()](
                                       const Library& library, std::string_view line) mutable {
    const auto text = engine.respond(plugin, library, gtp::parse_gtp_command(line).value());
    return text ? '=' + *text : "?refused";
  });
  const auto engine = [child, plugin = *plugin](std::string_view command,
                                                Seconds limit) -> EngineAnswer {
    using Kind = EngineAnswer::Kind;
    const Result<std::string> answer = child->ask(command, limit);
    if (answer)
      return {answer->starts_with('=') ? Kind::success : Kind::failure, answer->substr(1)};
    plugin.require_unchanged();
    const std::string& how = answer.error().message;
    return {how.starts_with("hung") ? Kind::hang : Kind::crash,
            fmt::format("given {}, it {}", detail::quote(command), how)};
  };
  return PluginEngine{engine, plugin->rules().ko, plugin->rules().suicide,
                      plugin->offers().board.legal_moves ? Probe::is_legal : Probe::play};
}

}  // namespace hoshi::bench
