// Reads JSON files: one parser with limits, and typed access whose errors name the field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hoshi/result.hpp"

namespace hoshi::detail::io {

inline constexpr int max_json_nesting = 16;
inline constexpr std::size_t max_json_values = 2'000'000;

/// Reads UTF-8, or the charset of a byte-order mark. Comments are allowed.
Result<nlohmann::json> parse_json(std::string_view bytes);

/// A value and its path, such as "results[0].size". Reading it as another type throws BadResult.
class JsonField {
 public:
  explicit JsonField(const nlohmann::json& value, std::string path = "")
      : value_(&value), path_(std::move(path)) {}

  const nlohmann::json& json() const { return *value_; }

  JsonField operator[](const std::string& key) const;
  std::vector<JsonField> items() const;

  std::string text() const;
  bool boolean() const;
  double real() const;
  std::int64_t integer(std::int64_t least = 0,
                       std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
  /// Reads a whole number. It also takes 1.0 and rounded large numbers, from tools that hold every
  /// number as a double.
  std::uint64_t whole_number() const;

  /// Throws "PATH is not `what`" unless the condition holds.
  void require(bool condition, std::string_view what) const;

 private:
  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace hoshi::detail::io
