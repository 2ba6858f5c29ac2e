#include "play/match_player.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace hoshi::detail::gtp {
namespace {

std::string play_command(const Move& move, BoardSize size) {
  return fmt::format("play {} {}", name(move.color), gtp_vertex(move, size));
}

}  // namespace

MatchPlayer::MatchPlayer(GtpClient& client, Color color, os::Seconds timeout)
    : client_(client), color_(color), timeout_(timeout) {
  // A program that has quit since its last game loses nothing by that.
  if (!client_.is_running() || client_.send("name", timeout_).failure) client_.start().value();
}

GtpResponse MatchPlayer::ask(const std::string& command) {
  const GtpReply reply = client_.send(command, timeout_);
  if (!reply.failure) return {reply.success, reply.text};
  if (reply.failure->kind == EngineFailure::Kind::cancelled) throw Cancelled();
  throw Forfeit{color_, reply.failure->message};
}

void MatchPlayer::require(const std::string& command) {
  const GtpResponse response = ask(command);
  if (response.success) return;
  throw BadResult(
      {fmt::format("{} answered {} with {}: choose a game that it can play",
                   quote(client_.command().front()), quote(command), describe(response)),
       ErrorKind::engine});
}

std::string MatchPlayer::title() {
  constexpr std::size_t longest = 60;  // Some programs put a greeting in their version.
  std::string title;
  for (const char* const command : {"name", "version"}) {
    const GtpResponse response = ask(command);
    if (response.success) title += printable(response.text.substr(0, longest)) + ' ';
  }
  return std::string(trim(title));
}

void MatchPlayer::prepare(const Record& record, std::uint64_t seed) {
  size_ = record.size;
  require(size_.is_square()
              ? fmt::format("boardsize {}", size_.columns())
              : fmt::format("rectangular_boardsize {} {}", size_.columns(), size_.rows()));
  require("clear_board");
  require(fmt::format("komi {}", record.komi.value_or(Komi()).points()));
  if (ask("known_command set_random_seed") == GtpResponse{true, "true"}) {
    ask(fmt::format("set_random_seed {}", seed >> 33));  // An int of GTP has 31 bits.
  }
  const PointSet& stones = record.setup.black;
  if (stones.empty() || ask("set_free_handicap " + gtp_vertices(stones, size_)).success) return;
  for (const Point stone : stones) require(play_command({Color::black, stone}, size_));
}

void MatchPlayer::tell(const Move& move) {
  const std::string command = play_command(move, size_);
  const GtpResponse response = ask(command);
  if (response.success) return;
  throw Forfeit{color_, fmt::format("it answered the legal {} with {}; is it set to these rules?",
                                    quote(command), describe(response))};
}

std::optional<Move> MatchPlayer::choose() {
  const std::string command = fmt::format("genmove {}", name(color_));
  const GtpResponse response = ask(command);
  if (response.success) {
    if (ascii_lower(response.text) == "resign") return std::nullopt;
    if (const Result<Move> move = parse_gtp_move(color_, response.text, size_)) return *move;
  }
  throw Forfeit{color_, fmt::format("it answered {} with {}, which is no move on this board",
                                    quote(command), describe(response))};
}

std::optional<PointSet> MatchPlayer::dead_stones(const Board& board) {
  const GtpResponse response = ask("final_status_list dead");
  const auto stones = response.success ? parse_vertices(response.text, size_) : std::nullopt;
  if (!stones) return std::nullopt;
  PointSet dead;
  for (const Point stone : *stones) {
    if (!board.at(stone)) return std::nullopt;
    dead |= board.chain(stone);
  }
  return dead;
}

}  // namespace hoshi::detail::gtp
