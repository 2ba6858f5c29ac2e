// Reads the options that mean the same on the command line and in Python. A reader returns nothing
// or the default for an option that is not given, and throws BadResult for a bad value.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "hoshi/backend.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/ko_cases.hpp"
#include "hoshi/network.hpp"
#include "hoshi/player.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/share.hpp"
#include "io/overrides.hpp"

namespace hoshi::common {

/// The flags of a command, or the keywords of a Python call. Names are in snake_case.
class OptionSource {
 public:
  virtual ~OptionSource() = default;

  virtual bool has(const std::string& name) const = 0;
  /// The value as it would be typed.
  virtual std::optional<std::string> text(const std::string& name) const = 0;
  /// The name as the user writes it, for errors: "--first-game" or "first_game".
  virtual std::string spelling(const std::string& name) const = 0;
  /// Whether a switch is on.
  virtual bool flag(const std::string& name) const { return has(name); }
  /// The points, if they were given as a list and not as text.
  virtual std::optional<PointSet> point_list(const std::string& /*name*/,
                                             BoardSize /*size*/) const {
    return std::nullopt;
  }
  /// The network, if one was given as an object and not as text.
  virtual std::optional<Network> network(const std::string& /*name*/) const { return std::nullopt; }
};

/// The option's text as `parse` reads it.
template <class T>
std::optional<T> read(const OptionSource& source, const std::string& name,
                      Result<T> (*parse)(std::string_view)) {
  const std::optional<std::string> text = source.text(name);
  return text ? std::optional<T>(*parse(*text)) : std::nullopt;
}

/// The error "invalid NAME 'VALUE': use `valid`".
BadResult invalid_value(const OptionSource& source, const std::string& name,
                        std::string_view valid);

/// A count, such as 500, 2M or 2_000_000.
std::optional<std::uint64_t> read_number(
    const OptionSource& source, const std::string& name, std::uint64_t least = 0,
    std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
std::optional<int> read_int(const OptionSource& source, const std::string& name, int least = 0,
                            int most = std::numeric_limits<int>::max());
/// A finite number.
std::optional<double> read_real(const OptionSource& source, const std::string& name);
/// A number from 0 to 1, written as 0.05 or 5%.
std::optional<double> read_fraction(const OptionSource& source, const std::string& name);
std::optional<std::chrono::duration<double>> read_seconds(const OptionSource& source,
                                                          const std::string& name);
/// Distinct points, such as "D4,Q16".
Result<PointSet> parse_points(std::string_view text, BoardSize size);
std::optional<PointSet> read_points(const OptionSource& source, const std::string& name,
                                    BoardSize size);

BoardSize read_size(const OptionSource& source);
/// `rules`, `ko`, `suicide` and `komi`.
RecordOverrides read_overrides(const OptionSource& source);
/// The rules that those options give where there is no record.
Rules read_rules(const OptionSource& source);
Placement read_placement(const OptionSource& source);
/// `stones`, which any `placement` but free contradicts.
std::optional<PointSet> read_named_stones(const OptionSource& source, BoardSize size);
/// `handicap`, which must agree with any named stones.
HandicapRange read_handicaps(const OptionSource& source, const PointSet& named_stones);
/// The file that `network` names, or the built-in network.
Network read_network(const OptionSource& source);
/// Sets a player's `network` and `playouts`.
void read_search(const OptionSource& source, SearchPlayer& player);
KoCaseOptions read_ko_case_options(const OptionSource& source);

Backend read_backend(const OptionSource& source);
std::uint64_t read_seed(const OptionSource& source);
Share read_shard(const OptionSource& source);
/// 0 for every core.
int read_threads(const OptionSource& source);

/// Refuses the options that a record to start from decides, unless they agree with it.
void refuse_setup_options(const OptionSource& source, BoardSize record_size);

/// Fills the fields that say how the games of a run begin, as PlayoutOptions names them.
template <class Options>
void read_game_setup(const OptionSource& source, Options& options) {
  options.size = read_size(source);
  options.rules = read_rules(source);
  options.komi = read(source, "komi", parse_komi);
  options.placement = read_placement(source);
  options.stones = read_named_stones(source, options.size).value_or(PointSet());
  options.handicap = read_handicaps(source, options.stones);
}

}  // namespace hoshi::common
