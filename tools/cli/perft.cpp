// hoshi perft
#include "hoshi/perft.hpp"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <functional>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "options.hpp"
#include "output.hpp"
#include "progress_bar.hpp"
#include "records.hpp"

namespace hoshi::cli::perft_command {
namespace {

std::string vertex_of(const Move& move, BoardSize size) {
  return move.point ? to_string(*move.point, size) : "pass";
}

enum class Counted { games, positions, lines };

Result<Counted> parse_counted(std::string_view text) {
  constexpr std::array<std::string_view, 2> names{"games", "positions"};
  return detail::parse_name<Counted>("count", names, text);
}

void refuse(const Arguments& arguments, const std::string& flag) {
  if (!arguments.has(flag)) return;
  throw BadResult({fmt::format("{} does not go with --count {}: leave it out", flag,
                               detail::trim(*arguments.get("--count")))});
}

struct Request {
  Counted counted;
  Game start;
  int depth;
  bool with_passes;
  PerftOptions options;
};

Request read_request(const Arguments& arguments) {
  if (arguments.has("--depth") == arguments.has("--count")) {
    throw BadResult({"say what to count: either --depth D, or --count games or positions"});
  }
  const Counted counted = read(arguments, "--count", parse_counted).value_or(Counted::lines);
  if (counted != Counted::lines) refuse(arguments, "--no-pass");
  if (counted == Counted::positions) {
    refuse(arguments, "--from");
    refuse(arguments, "--divide");
  }
  const auto depth = read_number(arguments, "--depth", 0, max_perft_depth);
  const std::optional<StartingPoint> from = read_from(arguments);
  return {counted,
          from ? from->game : Game(read_size(arguments), read_rules(arguments)),
          static_cast<int>(depth.value_or(0)),
          !arguments.has("--no-pass"),
          {read_backend(arguments) == Backend::reference, read_threads(arguments)}};
}

Result<PerftCount> count_for(const Request& request, const PerftOptions& options) {
  if (request.counted == Counted::games) return count_games(request.start, options);
  if (request.counted == Counted::positions) {
    return count_positions(request.start.board().size(), options);
  }
  return perft(request.start, request.depth, request.with_passes, options);
}

Json count_json(const Request& request, const PerftCount& count, bool divide) {
  const BoardSize size = request.start.board().size();
  Json json{{"nodes", count.nodes}, {"size", to_string(size)}};
  if (request.counted == Counted::lines) {
    json.update({{"depth", request.depth}, {"passes", request.with_passes}});
  }
  if (request.counted != Counted::positions) {
    json.update({{"ko", name(request.start.rules().ko)},
                 {"suicide", name(request.start.rules().suicide)},
                 {"to_move", name(request.start.to_move())}});
  }
  if (divide) {
    json["divide"] = Json::object();
    for (const auto& [move, nodes] : count.branches) {
      json["divide"][vertex_of(move, size)] = nodes;
    }
  }
  return json;
}

void print_count(const Request& request, const PerftCount& count, bool divide) {
  const BoardSize size = request.start.board().size();
  if (divide) {
    // Plain numbers, to be compared line by line with another program's.
    for (const auto& [move, nodes] : count.branches) {
      fmt::print("{} {}\n", vertex_of(move, size), nodes);
    }
    fmt::print("\n");
  }
  const std::string_view plural = count.nodes == 1 ? "" : "s";
  if (request.counted == Counted::positions) {
    fmt::print("{} legal position{} on {}\n", grouped(count.nodes), plural, to_string(size));
    return;
  }
  const std::string what = request.counted == Counted::games
                               ? fmt::format("complete game{}", plural)
                               : fmt::format("line{} of depth {}{}", plural, request.depth,
                                             request.with_passes ? "" : " without passes");
  const Rules& rules = request.start.rules();
  fmt::print("{} {} on {} (ko {}, suicide {}, {} to move)\n", grouped(count.nodes), what,
             to_string(size), name(rules.ko), name(rules.suicide), name(request.start.to_move()));
}

Exit run(const Arguments& arguments) {
  const Request request = read_request(arguments);
  const auto begin = std::chrono::steady_clock::now();
  const PerftCount count = with_progress(request.options, std::bind_front(count_for, request));
  if (count.interrupted) return Exit::interrupted;
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - begin;

  if (arguments.has("--json")) {
    Json json = count_json(request, count, arguments.has("--divide"));
    json["seconds"] = time.count();
    print_json(json);
  } else {
    print_count(request, count, arguments.has("--divide"));
  }
  if (request.start.is_over()) {
    flush_output();
    print_error("two passes have ended that game: --move N starts from an earlier position");
  }
  return Exit::success;
}

}  // namespace

Command describe() {
  return {
      .name = "perft",
      .summary =
          "Count move sequences, complete games or legal positions, to check a move generator",
      .options = {{"--depth", "D", "Count the sequences of exactly D moves"},
                  {"--count", "WHAT", "Or, on a tiny board, count games or positions"},
                  {"--no-pass", "", "Leave out passes"},
                  {"--divide", "", "Give the count for each first move too"},
                  option::size,
                  option::rules,
                  option::ko,
                  option::suicide,
                  option::from,
                  option::from_game,
                  option::move,
                  option::charset,
                  option::backend.with_help("reference, or any other for the fast board [auto]"),
                  option::threads,
                  option::json},
      .run = run,
      .examples = {"hoshi perft --size 9 --depth 3", "hoshi perft --size 3 --count positions"}};
}

}  // namespace hoshi::cli::perft_command
