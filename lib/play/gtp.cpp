#include "play/gtp.hpp"

#include "play/player.hpp"

namespace hoshi {

static_assert(GtpOptions::max_line == detail::gtp::max_gtp_message);

detail::gtp::GtpEngine detail::play::make_engine(const GtpOptions& options) {
  const auto never_stopped = std::make_shared<Progress>();
  const std::shared_ptr<Player> player = make_player(options.player, {1, *never_stopped});
  const auto choose = [never_stopped, player,
                       below = options.player.resign_below](const Turn& turn) {
    Choice choice;
    player->choose({&turn, 1}, {&choice, 1});
    return resigns(turn, choice, below) ? std::nullopt : choice.move;
  };
  return gtp::GtpEngine(
      {options.size, options.overrides, options.seed, choose, network_of(options.player)});
}

Result<void> serve_gtp(const GtpOptions& options,
                       const std::function<std::optional<std::string>()>& read,
                       const std::function<void(std::string_view)>& write) {
  if (auto checked = detail::play::check_player(options.player); !checked) return checked;
  if (std::holds_alternative<ProgramPlayer>(options.player.kind))
    return Error{"the `player` is a GTP program already: run it by itself"};
  for (auto engine = detail::play::make_engine(options); !engine.has_quit();) {
    const std::optional<std::string> line = read();
    if (!line) break;
    write(engine.respond(*line));
  }
  return {};
}

}  // namespace hoshi
