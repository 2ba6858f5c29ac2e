// The options that have one meaning in every command. Each reader throws BadResult on a bad value.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "command.hpp"
#include "core/counts.hpp"
#include "hoshi/backend.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/rules.hpp"
#include "io/overrides.hpp"

namespace hoshi::cli {

namespace option {
inline const Option size{"--size", "SIZE", "1 to 25, or columns x rows such as 7x4 [19]"};
inline const Option rules{
    "--rules", "NAME",
    "chinese, tromp-taylor, aga, new-zealand, ing, japanese, korean or dunhuang"};
inline const Option ko{"--ko", "RULE", "simple, positional, situational or natural-situational"};
inline const Option suicide{"--suicide", "RULE", "forbidden, multi-stone or any"};
inline const Option komi{"--komi", "POINTS", "A multiple of 0.5"};
inline const Option placement{"--placement", "KIND",
                              "Of handicap stones: gtp, chinese or free [gtp]"};
inline const Option stones{"--stones", "POINTS", "Handicap stones on named points, such as D4,Q16"};
inline const Option seed{"--seed", "N", "The same seed gives the same results [1]"};
inline const Option threads{"--threads", "N",
                            "The results are the same at any number [every core]"};
inline const Option backend{"--backend", "NAME",
                            "auto, reference, scalar, sse4.2, avx2, avx512 or neon [auto]"};
inline const Option shard{"--shard", "I/N", "Do only part I of N of the job, from 0 [0/1]"};
inline const Option json{"--json", "", "Print JSON alone on stdout"};
}  // namespace option

/// The flag's value as `parse` reads it, if the flag is given.
template <class T>
std::optional<T> read(const Arguments& arguments, const std::string& flag,
                      Result<T> (*parse)(std::string_view)) {
  const std::optional<std::string> text = arguments.get(flag);
  return text ? std::optional<T>(*parse(*text)) : std::nullopt;
}

/// A count, such as 500, 2M or 2_000_000.
std::optional<std::uint64_t> read_number(
    const Arguments& arguments, const std::string& flag, std::uint64_t least = 0,
    std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
std::optional<std::chrono::duration<double>> read_seconds(const Arguments& arguments,
                                                          const std::string& flag);

BoardSize read_size(const Arguments& arguments);
/// `--rules`, `--ko`, `--suicide` and `--komi`.
detail::io::RecordOverrides read_overrides(const Arguments& arguments);
/// The rules that those flags give where there is no record.
Rules read_rules(const Arguments& arguments);
Backend read_backend(const Arguments& arguments);
std::uint64_t read_seed(const Arguments& arguments);
Share read_shard(const Arguments& arguments);
/// 0 for every core. More threads than cores are allowed from here on.
int read_threads(const Arguments& arguments);
/// `--stones`, which any `--placement` but free contradicts.
std::optional<PointSet> read_named_stones(const Arguments& arguments, BoardSize size);
/// Distinct points such as "D4,Q16".
Result<PointSet> parse_points(std::string_view text, BoardSize size);

}  // namespace hoshi::cli
