#include "play/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "gtp/client.hpp"
#include "os/threads.hpp"

namespace hoshi::detail::play {
namespace {

/// One process, which plays one side of one game at a time. Any call may throw Forfeit.
class ProgramCopy {
 public:
  ProgramCopy(const ProgramPlayer& options, Progress& progress)
      : client_(options.command, [&progress] { return !progress.poll(); }),
        timeout_(options.timeout) {}

  /// Sets up the start of a game, and returns the program's name and version.
  std::string begin(const Pairing& pairing, Color color) {
    color_ = color;
    size_ = pairing.start.size;
    moves_told_ = 0;
    // A program that has quit since its last game loses nothing by that.
    if (!client_.is_running() || client_.send("name", timeout_).failure) client_.start().value();
    std::string name = title();
    require(size_.is_square()
                ? fmt::format("boardsize {}", size_.columns())
                : fmt::format("rectangular_boardsize {} {}", size_.columns(), size_.rows()));
    require("clear_board");
    require(fmt::format("komi {}", pairing.start.komi.value_or(Komi()).points()));
    if (ask("known_command set_random_seed") == gtp::GtpResponse{true, "true"}) {
      // An int of GTP has 31 bits.
      ask(fmt::format("set_random_seed {}", key_of(pairing.seed, static_cast<int>(color)) >> 33));
    }
    const PointSet& stones = pairing.start.setup.black;
    if (!stones.empty() && !ask("set_free_handicap " + gtp::gtp_vertices(stones, size_)).success) {
      for (const Point stone : stones) require(play_command({Color::black, stone}));
    }
    return name;
  }

  /// Returns a move on the board, legal or not, or nothing if the program resigns.
  std::optional<Move> choose(const Game& game) {
    catch_up(game);
    const std::string command = fmt::format("genmove {}", name(color_));
    const gtp::GtpResponse response = ask(command);
    ++moves_told_;
    if (response.success) {
      if (ascii_lower(response.text) == "resign") return std::nullopt;
      if (const Result<Move> move = gtp::parse_gtp_move(color_, response.text, size_)) return *move;
    }
    throw Forfeit{color_, fmt::format("it answered {} with {}, which is no move on this board",
                                      quote(command), gtp::describe(response))};
  }

  std::optional<PointSet> dead_stones(const Game& game) {
    catch_up(game);
    const gtp::GtpResponse response = ask("final_status_list dead");
    const auto stones = response.success ? gtp::parse_vertices(response.text, size_) : std::nullopt;
    if (!stones) return std::nullopt;
    PointSet dead;
    for (const Point stone : *stones) {
      if (!game.board().at(stone)) return std::nullopt;
      dead |= game.board().chain(stone);
    }
    return dead;
  }

 private:
  gtp::GtpResponse ask(const std::string& command) {
    const gtp::GtpReply reply = client_.send(command, timeout_);
    if (!reply.failure) return {reply.success, reply.text};
    if (reply.failure->kind == gtp::EngineFailure::Kind::cancelled) throw Stopped();
    throw Forfeit{color_, reply.failure->message};
  }

  void require(const std::string& command) {
    const gtp::GtpResponse response = ask(command);
    if (response.success) return;
    throw BadResult(
        {fmt::format("{} answered {} with {}: choose a game that it can play",
                     quote(client_.command().front()), quote(command), gtp::describe(response)),
         ErrorKind::engine});
  }

  std::string title() {
    constexpr std::size_t longest = 60;  // Some programs put a greeting in their version.
    std::string title;
    for (const char* const command : {"name", "version"}) {
      const gtp::GtpResponse response = ask(command);
      if (response.success) title += printable(response.text.substr(0, longest)) + ' ';
    }
    return std::string(trim(title));
  }

  std::string play_command(const Move& move) const {
    return fmt::format("play {} {}", name(move.color), gtp::gtp_vertex(move, size_));
  }

  /// Tells the program the moves that it has not seen.
  void catch_up(const Game& game) {
    for (; moves_told_ < game.moves().size(); ++moves_told_) {
      const std::string command = play_command(game.moves()[moves_told_]);
      const gtp::GtpResponse response = ask(command);
      if (response.success) continue;
      throw Forfeit{color_,
                    fmt::format("it answered the legal {} with {}; is it set to these rules?",
                                quote(command), gtp::describe(response))};
    }
  }

  gtp::GtpClient client_;
  os::Seconds timeout_;
  Color color_ = Color::black;
  BoardSize size_;
  std::size_t moves_told_ = 0;
};

class ByProgram final : public Player {
 public:
  ByProgram(ProgramPlayer options, int threads, Progress& progress)
      : options_(std::move(options)), threads_(threads), progress_(progress) {}

  void choose(std::span<const Turn> turns, std::span<Choice> choices) override {
    const int threads = std::min(threads_, static_cast<int>(turns.size()));
    os::run_jobs(threads, turns.size(), [&](std::size_t i) {
      try {
        choices[i].move = playing_.at(turns[i].number)->choose(*turns[i].game);
      } catch (const Forfeit& forfeit) {
        choices[i].forfeit = forfeit;
      }
    });
  }

  bool has_room() const override { return std::ssize(playing_) < options_.copies; }

  std::string join(const Pairing& pairing, Color color) override {
    if (idle_.empty()) idle_.push_back(std::make_unique<ProgramCopy>(options_, progress_));
    ProgramCopy& copy = *(playing_[pairing.number] = std::move(idle_.back()));
    idle_.pop_back();
    return copy.begin(pairing, color);
  }

  std::optional<PointSet> dead_stones(const Turn& turn) override {
    return playing_.at(turn.number)->dead_stones(*turn.game);
  }

  void leave(std::uint64_t number, bool has_forfeited) override {
    auto copy = playing_.extract(number);
    if (copy && !has_forfeited && !options_.restart) idle_.push_back(std::move(copy.mapped()));
  }

 private:
  ProgramPlayer options_;
  int threads_;
  Progress& progress_;
  std::map<std::uint64_t, std::unique_ptr<ProgramCopy>> playing_;  // By the game's number.
  std::vector<std::unique_ptr<ProgramCopy>> idle_;
};

}  // namespace

std::unique_ptr<Player> make_program(const ProgramPlayer& options, int threads,
                                     Progress& progress) {
  return std::make_unique<ByProgram>(options, threads, progress);
}

}  // namespace hoshi::detail::play
