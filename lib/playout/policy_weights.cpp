// The class PolicyWeights of hoshi/policy.hpp.
#include <fmt/format.h>

#include "core/tactical_weights.hpp"
#include "core/text.hpp"
#include "hoshi/policy.hpp"
#include "io/charset.hpp"
#include "os/files.hpp"

namespace hoshi {

Result<PolicyWeights> PolicyWeights::load(const std::filesystem::path& path) {
  constexpr std::size_t most_bytes = 1 << 20;
  const Result<std::string> bytes = detail::os::read_file(path, most_bytes);
  Result<PolicyWeights> weights = bytes ? parse(*bytes) : bytes.error();
  if (weights) return weights;
  return Error{fmt::format("cannot read the weights {}: {}", detail::printable(path.string()),
                           weights.error().message),
               weights.error().kind};
}

Result<PolicyWeights> PolicyWeights::parse(std::string_view bytes) {
  namespace io = detail::io;
  std::string text = io::to_utf8(bytes, io::charset_of_bom(bytes).value_or("UTF-8"));
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  const auto tables = detail::parse_tactical_weights(text);
  if (!tables) return tables.error();
  PolicyWeights weights;
  const std::uint64_t hash = detail::hash_of(**tables);
  if (hash == detail::hash_of(detail::tactical_weights())) return weights;
  weights.tables_ = *tables;
  weights.name_ = fmt::format("{:016x}", hash);
  return weights;
}

std::string PolicyWeights::text() const { return detail::to_text(detail_tables()); }

const kernels::TacticalWeights& PolicyWeights::detail_tables() const {
  return tables_ ? *tables_ : detail::tactical_weights();
}

}  // namespace hoshi
