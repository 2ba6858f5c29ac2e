// The engine's side of GTP. docs/reference/gtp.md lists the commands.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "gtp/clock.hpp"
#include "gtp/syntax.hpp"
#include "hoshi/game.hpp"
#include "hoshi/network.hpp"
#include "hoshi/overrides.hpp"
#include "search/turn.hpp"

namespace hoshi::detail::gtp {

/// The first three are those of GtpOptions.
struct GtpEngineOptions {
  std::optional<BoardSize> size;
  RecordOverrides overrides;
  std::uint64_t seed = 1;
  /// Returns a legal move, or nothing to resign.
  std::function<std::optional<Move>(const search::Turn&)> choose;
  Network network;  ///< It judges the dead stones.
};

class GtpEngine {
 public:
  explicit GtpEngine(const GtpEngineOptions& options);

  /// What to send back for one line of input: nothing for a line without a command.
  /// A command that fails changes nothing.
  std::string respond(std::string_view line);

  bool has_quit() const { return has_quit_; }

 private:
  using Words = std::span<const std::string>;
  using Reply = Result<std::string>;
  struct Entry;
  enum class Request : std::uint8_t { suggest, play, clean_up };

  static std::span<const Entry> entries();
  Reply execute(const GtpCommand& command);
  std::vector<std::string_view> command_names() const;
  Result<Move> read_move(Words words) const;
  bool is_board_empty() const;
  int handicap() const;
  std::string result() const;

  Reply start_game(BoardSize size, const PointSet& handicap_stones = {});
  Reply resize(Words sides);
  Reply set_komi(Words words);
  Reply place_handicap(Words words, bool freely);
  Reply set_free_handicap(Words vertices);
  Reply load_record(Words words);
  Reply play(Words words);
  Reply is_legal(Words words) const;
  Reply generate_move(Words words, Request request);
  Reply set_time(Words words);
  Reply set_kgs_time(Words words);
  Reply set_rules(const Rules& rules);
  Reply set_time_left(Words words);
  Reply set_seed(Words words);
  Reply undo();
  Reply final_status_list(Words words) const;
  Reply show_board() const;
  Reply legal_moves() const;

  GtpEngineOptions options_;
  Game game_;
  std::optional<Rules> rules_;  // From the controller.
  std::optional<double> komi_;
  int handicap_ = 0;
  ByColor<Clock> clocks_;
  Random random_;
  bool has_quit_ = false;
};

}  // namespace hoshi::detail::gtp
