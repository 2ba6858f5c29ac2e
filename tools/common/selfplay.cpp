#include "common/selfplay.hpp"

#include <utility>

namespace hoshi::common {

SelfplayOptions read_selfplay_options(const OptionSource& source, std::vector<Record> from) {
  SelfplayOptions options;
  read_game_setup(source, options);
  if (!from.empty()) {
    refuse_setup_options(source, from.front().size);
    options.size = from.front().size;
    options.rules = read_overrides(source).rules_for(from.front());
    options.from = std::move(from);
  }
  options.games = read_number(source, "games", 1).value_or(options.games);
  options.seed = read_seed(source);
  options.komi_spread = read_int(source, "komi_spread").value_or(0);
  options.komi_per_stone = read(source, "komi_per_stone", parse_komi);
  options.policy = read(source, "policy", parse_selfplay_policy);
  options.playouts = read_int(source, "playouts");
  options.simulations = read_int(source, "simulations");
  options.considered = read_int(source, "considered");
  options.evaluator_name = source.text("evaluator_name").value_or("");
  options.label_playouts = read_int(source, "label_playouts").value_or(0);
  options.network = read_network(source);
  options.label_by_network = source.text("label_policy") == "network";
  if (!options.label_by_network)
    options.label_policy =
        read(source, "label_policy", parse_playout_policy).value_or(options.label_policy);
  options.sgf = source.flag("sgf");
  options.batch_size = read_int(source, "batch_size", 1).value_or(0);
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
