// Keywords with the command line's names, values and defaults. Reading one needs the GIL, and
// throws BadResult for a bad value or raises TypeError for a bad type.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "hoshi/backend.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/rules.hpp"
#include "io/overrides.hpp"

namespace hoshi::python {

/// The keywords of one call. One that is None counts as not given.
class Keywords {
 public:
  explicit Keywords(nanobind::dict values) : values_(std::move(values)) {}

  /// None if it is not given.
  nanobind::object get(const char* name) const;
  bool has(const char* name) const { return !get(name).is_none(); }

  /// As read_text() reads it.
  std::optional<std::string> text(const char* name) const;
  /// The text as `parse` reads it.
  template <class T>
  std::optional<T> read(const char* name, Result<T> (*parse)(std::string_view)) const {
    const std::optional<std::string> value = text(name);
    return value ? std::optional<T>(*parse(*value)) : std::nullopt;
  }
  std::optional<std::uint64_t> number(
      const char* name, std::uint64_t least = 0,
      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;
  /// Python's truth of the value.
  bool flag(const char* name) const;

 private:
  nanobind::dict values_;
};

/// A string as it is, or a number as it would be typed. An error calls it `name`.
std::string read_text(nanobind::handle value, const char* name);

/// The bytes that name a file, from a str or an os.PathLike.
std::string read_path(nanobind::handle path);

/// A finite number.
std::optional<double> read_real(const Keywords& keywords, const char* name);

BoardSize read_size(const Keywords& keywords);
/// `rules` (or else `fallback`), changed by `ko` and `suicide`.
detail::io::RecordOverrides read_overrides(const Keywords& keywords);
Rules read_rules(const Keywords& keywords);
std::optional<Komi> read_komi(const Keywords& keywords);
HandicapRange read_handicaps(const Keywords& keywords);
Placement read_placement(const Keywords& keywords);
Backend read_backend(const Keywords& keywords);
std::uint64_t read_seed(const Keywords& keywords);
/// 0 for every core.
int read_threads(const Keywords& keywords);

}  // namespace hoshi::python
