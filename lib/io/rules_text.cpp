#include "io/rules_text.hpp"

#include <array>

#include "core/text.hpp"
#include "io/sgf/katago_rules.hpp"

namespace hoshi::detail::io {
namespace {

/// Indexed by RuleSet. Each lists what its names begin with, in lower case and without punctuation;
/// a spelling that ends in "." must be the whole name.
struct Spellings {
  std::string_view written;
  std::string_view read;
};
constexpr std::array<Spellings, 8> spellings{{
    {"Chinese", "chin cn. ch. zh. 中国 中國 중국 数子"},
    {"Tromp-Taylor", "tromp tt."},
    {"AGA", "aga americ bga british french ffg"},
    {"NZ", "nz newzealand"},
    {"GOE", "goe ing 应氏 應氏"},
    {"Japanese", "jap jp nihon 日本 일본 日韩 数目"},
    {"Korean", "kor kr. 韩国 韓国 韓國 한국"},
    {"Dunhuang", "dunhuang 敦煌"},
}};

std::string normalized(std::string_view text) {
  std::string plain = ascii_lower(text);
  std::erase_if(plain, [](unsigned char c) {
    const bool is_alphanumeric = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    return c < 0x80 && !is_alphanumeric;
  });
  return plain;
}

std::optional<Rules> named_rules(const std::string& plain) {
  const std::string whole = plain + '.';
  for (std::size_t set = 0; set < spellings.size(); ++set) {
    for (const std::string_view start : split(spellings[set].read, ' ')) {
      if (!whole.starts_with(start)) continue;
      Rules rules = Rules::of(static_cast<RuleSet>(set));
      if (start == "bga" || start == "british") rules.ko = KoRule::natural_situational;
      rules.button = plain.ends_with("button");
      return rules;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Rules> parse_rules_text(std::string_view text) {
  if (!lists_katago_options(text)) {
    if (const std::optional<Rules> named = named_rules(normalized(text))) return named;
  }
  const Result<Rules> rules = parse_katago_rules(text, true);
  return rules ? std::optional(*rules) : std::nullopt;
}

std::string_view sgf_name(RuleSet set) { return spellings.at(static_cast<int>(set)).written; }

}  // namespace hoshi::detail::io
