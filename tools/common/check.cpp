#include "common/check.hpp"

#include <nlohmann/json.hpp>

namespace hoshi::common {
namespace {

void add_judgement(nlohmann::ordered_json& json, const Judgement& judgement, const Record& record) {
  json["verdict"] = name(judgement.verdict);
  if (judgement.verdict == Verdict::legal) return;
  const Move& move = record.moves[judgement.move - 1];
  json["move"] = judgement.move;
  json["color"] = name(move.color);
  json["point"] = to_string(*move.point, record.size);
  if (judgement.repeats) json["repeats"] = *judgement.repeats;
}

}  // namespace

std::map<KoRule, Judgement> judge_by_ko_rule(const Record& record, Rules rules) {
  using enum KoRule;
  std::map<KoRule, Judgement> judgements;
  for (const KoRule ko : {simple, positional, situational, natural_situational}) {
    rules.ko = ko;
    judgements[ko] = *check(record, rules);
  }
  return judgements;
}

nlohmann::ordered_json check_fields(const Record& record, const Rules& rules,
                                    const Judgement& judgement, bool explain) {
  nlohmann::ordered_json json;
  json["moves"] = record.moves.size();
  add_judgement(json, judgement, record);
  json["rules"] = name(rules.set);
  json["ko"] = name(rules.ko);
  json["suicide"] = name(rules.suicide);
  if (!explain) return json;
  for (const auto& [ko, other] : judge_by_ko_rule(record, rules))
    add_judgement(json["by_ko_rule"][std::string(name(ko))], other, record);
  return json;
}

}  // namespace hoshi::common
