#include "common/selfplay.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/dataset.hpp"
#include "core/text.hpp"

namespace hoshi::common {
namespace {

/// The options of a source, with one item in place of some of its lists.
class OneOfTheMix final : public OptionSource {
 public:
  explicit OneOfTheMix(const OptionSource& source) : source_(&source) {}

  OneOfTheMix with(const std::string& name, std::string_view item) const {
    OneOfTheMix narrowed = *this;
    narrowed.items_[name] = item;
    return narrowed;
  }

  bool has(const std::string& name) const override { return source_->has(name); }
  std::optional<std::string> text(const std::string& name) const override {
    return items_.contains(name) ? items_.at(name) : source_->text(name);
  }
  std::string spelling(const std::string& name) const override { return source_->spelling(name); }
  std::optional<PointSet> point_list(const std::string& name, BoardSize size) const override {
    return source_->point_list(name, size);
  }

 private:
  const OptionSource* source_;
  std::map<std::string, std::string> items_;
};

/// Every combination of the listed sizes, rules and komi. The size changes from each to the next.
std::vector<OneOfTheMix> combinations(const OptionSource& source) {
  const std::string komi = source.text("komi").value_or("");
  if (komi.ends_with(",5") && komi.find_first_of(".,") + 2 == komi.size())
    throw invalid_value(source, "komi", "a decimal point, or end a list of two in 5.0");
  std::vector all{OneOfTheMix(source)};
  for (const std::string name : {"size", "rules", "komi"}) {
    const std::optional<std::string> list = source.text(name);
    if (!list) continue;
    const std::vector<OneOfTheMix> before = std::exchange(all, {});
    for (const std::string_view item : detail::split(*list, ',')) {
      for (const OneOfTheMix& each : before) all.push_back(each.with(name, item));
    }
    if (all.size() > SelfplayOptions::max_mix) {
      throw invalid_value(
          source, name,
          fmt::format("a list that makes at most {} kinds of game", SelfplayOptions::max_mix));
    }
  }
  return all;
}

}  // namespace

SelfplayOptions read_selfplay_options(const OptionSource& source, std::vector<Record> from) {
  SelfplayOptions options;
  for (const OneOfTheMix& each : combinations(source)) {
    Setup& setup = options.mix.emplace_back();
    read_game_setup(each, setup);
    if (from.empty()) continue;
    refuse_setup_options(each, from.front().size);
    setup.rules = read_overrides(each).rules_for(from.front());
  }
  options.from = std::move(from);
  options.games = read_number(source, "games", 1).value_or(options.games);
  options.seed = read_seed(source);
  options.komi_spread = read_int(source, "komi_spread").value_or(0);
  options.komi_per_stone = read(source, "komi_per_stone", parse_komi);
  options.policy = read(source, "policy", parse_selfplay_policy);
  options.playouts = read_int(source, "playouts");
  options.simulations = read_int(source, "simulations");
  options.considered = read_int(source, "considered");
  options.full_share = read_fraction(source, "full_share").value_or(options.full_share);
  options.fast_simulations = read_int(source, "fast_simulations");
  options.resign = read_fraction(source, "resign").value_or(options.resign);
  options.play_out = read_fraction(source, "play_out").value_or(options.play_out);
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
  options.format = read(source, "format", parse_shard_format).value_or(options.format);
  options.layout = read(source, "layout", parse_layout).value_or(default_layout(options.format));
  options.validation = read_fraction(source, "validation").value_or(0);
  options.games_per_shard = read_number(source, "games_per_shard");
  options.share = read_shard(source);
  options.threads = read_threads(source);
  options.backend = read_backend(source);
  return options;
}

nlohmann::ordered_json report_fields(const SelfplayReport& report) {
  nlohmann::ordered_json fields = report_fields(static_cast<const DatasetSummary&>(report));
  fields["resigned"] = report.resignations.resigned;
  fields["played_out"] = report.resignations.played_out;
  fields["resign_mistakes"] = report.resignations.mistakes;
  return fields;
}

}  // namespace hoshi::common
