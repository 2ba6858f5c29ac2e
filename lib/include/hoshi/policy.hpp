// The ways to play a game out at random. docs/reference/playouts.md and tactical-policy.md define
// them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "hoshi/result.hpp"

namespace hoshi {

namespace kernels {
struct TacticalWeights;
}

enum class PlayoutPolicy : std::uint8_t {
  uniform,   ///< Any legal stone that fills no eye, each with the same chance.
  tactical,  ///< Captures, escapes and 3×3 shapes by learned weights, and no large self-atari.
};

std::string_view name(PlayoutPolicy policy);
/// Reads a name. "random" is another word for "uniform".
Result<PlayoutPolicy> parse_playout_policy(std::string_view text);

/// The learned numbers of the tactical policy. They never change, and copies share them.
class PolicyWeights {
 public:
  /// The built-in weights.
  PolicyWeights() = default;

  /// Reads a file in the format of data/tactical-policy.txt. An error names the line.
  static Result<PolicyWeights> load(const std::filesystem::path& path);
  /// Reads the contents of such a file.
  static Result<PolicyWeights> parse(std::string_view bytes);
  /// The text that parse() reads.
  std::string text() const;

  /// Whether these are the built-in numbers, even if they came from a file.
  bool is_built_in() const { return tables_ == nullptr; }
  /// "built-in", or 16 hexadecimal digits that depend on the numbers alone.
  const std::string& name() const { return name_; }

  const kernels::TacticalWeights& detail_tables() const;

 private:
  std::shared_ptr<const kernels::TacticalWeights> tables_;
  std::string name_ = "built-in";
};

}  // namespace hoshi
