// Both ends of GTP: the engine behind serve_gtp(), and another program as a player of arena().
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <optional>
#include <utility>

#include "evaluator.hpp"
#include "gtp/engine.hpp"
#include "play/match_player.hpp"
#include "gtp/network_player.hpp"
#include "interruptible.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

class NetworkEngine {
 public:
  NetworkEngine(nb::object network, const nb::kwargs& given)
      : network_(std::move(network)), engine_(read_options(Keywords(given))) {}

  std::string respond(const nb::bytes& line) {
    const std::string_view text(line.c_str(), line.size());
    return without_gil([&] { return engine_.respond(text); });
  }

  bool has_quit() const { return engine_.has_quit(); }

 private:
  detail::gtp::GtpEngineOptions read_options(const Keywords& keywords) {
    const GumbelOptions search = read_gumbel_options(keywords);
    const BoardSize size = read_size(keywords);
    evaluator_ = to_evaluator(network_, search.layout, size);
    detail::gtp::NetworkPlayer player(
        [this](Leaves leaves) { return evaluator_(std::move(leaves)); }, search,
        read_fraction(keywords, "resign").value_or(0));
    const auto choose = [=, this](const Game& game,
                                  const detail::gtp::Situation& situation) mutable {
      const GilAcquire gil;
      evaluator_ = to_evaluator(network_, search.layout, game.board().size());
      return without_gil([&] { return player(game, situation); });
    };
    return {.size = size,
            .overrides = read_overrides(keywords),
            .seed = search.seed,
            .player = {.choose = choose}};
  }

  nb::object network_;
  Evaluator evaluator_;  // For the size of the board.
  detail::gtp::GtpEngine engine_;
};

/// One running program, which plays one game at a time. Only cancel() is safe beside other calls.
class GtpProgram {
 public:
  GtpProgram(const nb::list& command, double timeout)
      : client_(read_command(command), [this] { return cancelled_.load(); }), timeout_(timeout) {}

  void leave_game() { player_.reset(); }
  void cancel() { cancelled_ = true; }
  void stop() {
    without_gil([&] { client_.stop(); });
  }

  /// Tells the program the moves that it has not seen, and returns its answer: a vertex, "pass",
  /// "resign", or "forfeit" with a reason.
  std::pair<std::string, std::string> choose(nb::handle game, nb::handle color,
                                             std::uint64_t seed) {
    const Record record = read_record(game);
    const Color side = read_color(color);
    const GilRelease release;
    try {
      if (!player_) {
        player_.emplace(client_, side, timeout_).prepare(record, seed);
        moves_seen_ = 0;
      }
      while (moves_seen_ < record.moves.size()) player_->tell(record.moves[moves_seen_++]);
      const std::optional<Move> move = player_->choose();
      ++moves_seen_;
      return {!move ? "resign" : move->point ? to_string(*move->point, record.size) : "pass", ""};
    } catch (const detail::gtp::Forfeit& forfeit) {
      client_.stop();
      return {"forfeit", forfeit.reason};
    } catch (const detail::gtp::Cancelled&) {
      return {"forfeit", "cancelled"};
    }
  }

 private:
  static std::vector<std::string> read_command(const nb::list& command) {
    std::vector<std::string> words;
    for (const nb::handle word : command) words.push_back(read_path(word));
    return words;
  }

  std::atomic<bool> cancelled_ = false;
  detail::gtp::GtpClient client_;
  detail::os::Seconds timeout_;
  std::optional<detail::gtp::MatchPlayer> player_;
  std::size_t moves_seen_ = 0;
};

}  // namespace

void bind_gtp(nb::module_& module) {
  nb::class_<NetworkEngine>(module, "NetworkEngine")
      .def(nb::init<nb::object, const nb::kwargs&>())
      .def("respond",
           [](NetworkEngine& self, const nb::bytes& line) { return to_str(self.respond(line)); })
      .def("has_quit", &NetworkEngine::has_quit);
  nb::class_<GtpProgram>(module, "GtpProgram")
      .def(nb::init<const nb::list&, double>())
      .def("choose",
           [](GtpProgram& self, nb::handle game, nb::handle color, std::uint64_t seed) {
             const auto [answer, reason] = self.choose(game, color, seed);
             return std::pair(answer, to_str(reason));
           })
      .def("leave_game", &GtpProgram::leave_game)
      .def("cancel", &GtpProgram::cancel)
      .def("stop", &GtpProgram::stop);
}

}  // namespace hoshi::python
