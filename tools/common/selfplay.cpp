#include "common/selfplay.hpp"

namespace hoshi::common {

SelfplayOptions read_selfplay_options(const OptionSource& source) {
  SelfplayOptions options;
  read_game_setup(source, options);
  options.games = read_number(source, "games", 1).value_or(options.games);
  options.seed = read_seed(source);
  options.komi_spread = read_int(source, "komi_spread").value_or(0);
  options.policy = read(source, "policy", parse_selfplay_policy);
  options.playouts = read_int(source, "playouts");
  options.simulations = read_int(source, "simulations");
  options.considered = read_int(source, "considered");
  options.evaluator_name = source.text("evaluator_name").value_or("");
  options.label_playouts = read_int(source, "label_playouts").value_or(0);
  options.positions_per_game = read_int(source, "positions_per_game");
  options.layout = read(source, "layout", parse_layout).value_or(options.layout);
  options.symmetries = source.flag("symmetries");
  options.validation = read_fraction(source, "validation").value_or(0);
  options.games_per_shard = read_number(source, "games_per_shard");
  options.share = read_shard(source);
  options.threads = read_threads(source);
  options.backend = read_backend(source);
  return options;
}

}  // namespace hoshi::common
