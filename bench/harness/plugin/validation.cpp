#include "harness/plugin/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

#include "core/text.hpp"
#include "harness/cases/shared_work.hpp"
#include "harness/cases/single_board.hpp"
#include "harness/plugin/batches.hpp"
#include "harness/plugin/checks.hpp"
#include "harness/plugin/test_inputs.hpp"

namespace hoshi::bench {
namespace {

/// Builds a case's input in the plug-in's process.
using PrepareInChild = std::function<TimedRun(const Library&, const Inputs&)>;
using Functions = std::vector<std::string_view>;

/// Times `run()`, which returns its number of items.
template <class Run>
TimedRun timed_items(Run run) {
  return [run]() mutable { return timed(run); };
}

/// Repeats a run until the switch of processes costs next to nothing. A plug-in that uses several
/// threads is charged for them all.
Sample run_in_child(const TimedRun& run) {
  const auto on_other_threads = [] {
    return cpu_time(CLOCK_PROCESS_CPUTIME_ID) - cpu_time(CLOCK_THREAD_CPUTIME_ID);
  };
  const Seconds start = on_other_threads();
  Sample total = repeat(run, Seconds(0.002));
  total.time += std::max(on_other_threads() - start, Seconds());
  return total;
}

/// The clock runs inside the plug-in's process, so the messages cost the plug-in nothing.
TimedRun timed_in_child(const KernelPlugin& plugin, std::string_view function,
                        const PrepareInChild& prepare, const Inputs& inputs) {
  const auto child = plugin.child(
      [prepare, &inputs, run = TimedRun()](const Library& library, std::string_view) mutable {
        if (!run) run = prepare(library, inputs);
        return pack(run_in_child(run));
      });
  auto run = [=, size = inputs.size()] {
    const Result<std::string> answer = child->ask("", plugin.timeout());
    if (answer) return unpack<Sample>(*answer);
    throw PluginFailure(
        plugin.fault(function, {size}, "while it was timed, it " + answer.error().message));
  };
  run();  // This starts the child, and the plug-in may have tables to build.
  return run;
}

/// How some rules differ from those of hoshi's contender, which has `our_ko` and no suicide.
std::vector<Label> labels_of(const Rules& rules, KoRule our_ko) {
  std::vector<Label> labels;
  if (rules.ko != our_ko) {
    const std::string_view kind = rules.ko == KoRule::simple ? "ko" : "superko";
    labels.push_back({fmt::format("{} {}", name(rules.ko), kind)});
  }
  if (rules.suicide != SuicideRule::forbidden) labels.push_back({"suicide"});
  return labels;
}

KoRule our_ko_for(const Rules& rules) { return std::min(rules.ko, KoRule::positional); }

/// Checks one plug-in on all sizes, and then adds its cases.
class Admission {
 public:
  Admission(KernelPlugin plugin, std::string contender)
      : plugin_(std::move(plugin)), contender_(std::move(contender)) {}

  void check(const Inputs& inputs) {
    const auto& [board, kernel] = plugin_.offers();
    const std::vector<MoveSequence> probes = probing_lines(inputs, plugin_.rules());
    const auto check_if = [&](bool is_offered, std::string_view function, const Functions& needs) {
      if (!is_offered || fault_in({function}) || fault_in(needs)) return;
      const Findings found = check_function(plugin_, function, inputs, probes);
      if (found.fault) faults_.push_back(*found.fault);
      if (!found.labels.empty()) labels_[function] = found.labels;
    };
    check_if(board.play, "play", {});
    check_if(board.copy, "copy", {"play"});
    check_if(board.undo, "undo", {"play"});
    check_if(board.legal_moves, "legal_moves", {"play"});
    check_if(board.lead, "lead", {"play"});
    check_if(board.play, "perft", needs_of(BoardWork::perft));
    check_if(kernel.replay, "replay", {});
    check_if(kernel.score, "score", {});
    if ((kernel.playouts || board.playout) && !fault_in({"playouts", "playout"})) {
      const PlayoutFindings& found = playouts_[inputs.size().columns()] =
          check_playouts(plugin_, inputs, fault_in({"play"}) ? Lines() : probes);
      if (found.fault) faults_.push_back(*found.fault);
    }
  }

  void add_cases(Catalog& catalog) {
    const auto& [board, kernel] = plugin_.offers();
    const KoRule ko = our_ko_for(plugin_.rules());
    const std::vector<Label> of_rules = labels_of(plugin_.rules(), ko);
    for (const BoardWork work : board_works) {
      if (!is_derived(work)) continue;
      Functions needs = needs_of(work);
      if (work == BoardWork::perft) needs.insert(needs.begin(), "perft");
      std::vector<Label> labels = work == BoardWork::lead ? labels_["lead"] : of_rules;
      if (work == BoardWork::playout)
        labels.push_back(
            {"board only", "only its moves and its count are timed, and not hoshi's draw"});
      add(catalog, work_name(work, ko), unit_of(work), needs, labels,
          [work](const Library& library, const Inputs& inputs) {
            return timed_board(library.board, work, inputs);
          });
    }
    if (kernel.playouts || board.playout) add_playouts(catalog);
    if (kernel.replay) {
      add(catalog, ko_work("replay", ko), "moves", {"replay"}, of_rules,
          [](const Library& library, const Inputs& inputs) {
            const auto batch = std::make_shared<ReplayBatch>(whole_games(inputs));
            return timed_items([=] { return batch->run(library.kernel); });
          });
    }
    for (const std::optional<Phase> phase : scored_inputs) {
      if (!kernel.score) break;
      add(catalog, phase_work("area", phase), "positions", {"score"}, labels_["score"],
          [phase](const Library& library, const Inputs& inputs) {
            ScoreBatch batch(inputs.size(), scored_positions(inputs, phase));
            return timed_items([=]() mutable { return batch.run(library.kernel); });
          });
    }
  }

  const std::vector<PluginFault>& faults() const { return faults_; }

 private:
  PluginFault* fault_in(const Functions& functions) {
    const auto found = std::ranges::find_first_of(faults_, functions, {}, &PluginFault::function);
    return found == faults_.end() ? nullptr : &*found;
  }

  /// Whether hoshi makes this work from the board's functions, for want of one that does it all.
  bool is_derived(BoardWork work) const {
    const auto& [board, kernel] = plugin_.offers();
    switch (work) {
      case BoardWork::legal_moves: return board.legal_moves != nullptr;
      case BoardWork::lead: return board.lead != nullptr;
      case BoardWork::replay: return board.play && !kernel.replay;
      case BoardWork::playout: return board.play && !board.playout && !kernel.playouts;
      default: return board.play != nullptr;
    }
  }

  /// The functions that a work calls, with the one that it is about first.
  Functions needs_of(BoardWork work) const {
    const std::string_view way_back = plugin_.offers().board.undo ? "undo" : "copy";
    switch (work) {
      case BoardWork::copy: return {"copy", "play"};
      case BoardWork::play: return {"play", "copy"};
      case BoardWork::play_undo: return {way_back, "play"};
      case BoardWork::legal_moves: return {"legal_moves", "play"};
      case BoardWork::lead: return {"lead", "play"};
      case BoardWork::perft: return {way_back, "legal_moves", "play"};
      case BoardWork::replay: return {"play"};
      case BoardWork::playout: break;
    }
    return {"play", "copy", "lead"};
  }

  void add_playouts(Catalog& catalog) {
    constexpr std::size_t games_of_a_board = 16;
    // A size has not been checked if an earlier one showed a fault.
    const PlayoutFindings unchecked{.rules = plugin_.rules()};
    const PlayoutFindings& found =
        playouts_.try_emplace(catalog.size().columns(), unchecked).first->second;
    const bool is_batched = plugin_.offers().kernel.playouts != nullptr;
    const KoRule ko = found.is_heavy ? KoRule::positional : our_ko_for(found.rules);
    std::vector<Label> labels = found.labels;
    std::ranges::move(labels_of(found.rules, ko), std::back_inserter(labels));
    const auto prepare = [is_batched, count = found.count](const Library& library,
                                                           const Inputs& inputs) {
      PlayoutBatch batch(inputs.size(), is_batched ? count : games_of_a_board);
      std::uint64_t seed = inputs.seed();
      if (is_batched) return timed_items([=]() mutable { return batch.run(library.kernel, seed); });
      const std::shared_ptr board = new_board(library.board, inputs.size());
      return timed_items([=]() mutable { return batch.run(library.board, board.get(), seed++); });
    };
    Case* const entry = add(catalog, ko_work(found.is_heavy ? "tactical" : "playout", ko), "games",
                            {is_batched ? "playouts" : "playout"}, labels, prepare);
    if (entry && found.is_heavy && !is_batched && !fault_in({"play"})) {
      entry->ownership_error = [plugin = plugin_, inputs = catalog.lazy_inputs()] {
        return playout_ownership_error(plugin, inputs());
      };
    }
  }

  /// Returns null for a case that a fault blocks.
  Case* add(Catalog& catalog, const std::string& work, std::string unit, const Functions& needs,
            std::vector<Label> labels, const PrepareInChild& prepare) {
    if (PluginFault* const fault = fault_in(needs)) {
      fault->blocks.insert(work);
      return nullptr;
    }
    Case& entry =
        catalog.add(work, contender_, std::move(unit),
                    [plugin = plugin_, function = needs[0], prepare](const Inputs& inputs) {
                      return timed_in_child(plugin, function, prepare, inputs);
                    });
    entry.kernel = plugin_.path();
    entry.labels = std::move(labels);
    return &entry;
  }

  KernelPlugin plugin_;
  std::string contender_;
  std::vector<PluginFault> faults_;
  std::map<std::string_view, std::vector<Label>> labels_;  // By function.
  std::map<int, PlayoutFindings> playouts_;                // By the side of the board.
};

}  // namespace

Result<std::vector<PluginFault>> add_plugin(const std::string& path, const std::string& contender,
                                            Seconds timeout, std::span<Catalog> catalogs) {
  const Result<KernelPlugin> plugin = KernelPlugin::load(path, timeout);
  if (!plugin && plugin.error().kind != ErrorKind::engine) return plugin.error();
  if (!plugin) return std::vector{PluginFault{path, "hoshi_get_board", plugin.error().message}};

  std::vector<Catalog*> played;
  for (Catalog& catalog : catalogs) {
    if (!plugin->plays_on(catalog.size())) continue;
    played.push_back(&catalog);
    const auto has_name = [&](const Case& entry) { return entry.name.contender == contender; };
    if (std::ranges::any_of(catalog.cases(), has_name)) {
      return Error{fmt::format("two contenders on {} are named {}: rename {}",
                               to_string(catalog.size()), detail::quote(contender), path)};
    }
  }
  if (played.empty()) {
    return Error{fmt::format(
        "{} plays on none of the sizes: name one with --size, or set its .sizes", path)};
  }
  Admission admission(*plugin, contender);
  for (const Catalog* const catalog : played) admission.check(catalog->inputs());
  for (Catalog* const catalog : played) admission.add_cases(*catalog);
  return admission.faults();
}

}  // namespace hoshi::bench
