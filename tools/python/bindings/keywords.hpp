// The keywords of a Python call, as a source of options. Reading one needs the GIL, and raises
// TypeError for a value of a wrong type.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>
#include <string>
#include <utility>

#include "common/options.hpp"

namespace hoshi::python {

/// A keyword that is None counts as not given.
class Keywords final : public common::OptionSource {
 public:
  explicit Keywords(nanobind::dict values) : values_(std::move(values)) {}

  /// Returns the value of a keyword, or None if it is not given.
  nanobind::object get(const std::string& name) const;

  bool has(const std::string& name) const override { return !get(name).is_none(); }
  std::optional<std::string> text(const std::string& name) const override;
  std::string spelling(const std::string& name) const override { return name; }
  bool flag(const std::string& name) const override;
  std::optional<PointSet> point_list(const std::string& name, BoardSize size) const override;
  std::optional<Network> network(const std::string& name) const override;

 private:
  nanobind::dict values_;
};

/// A string as it is, or a number as it would be typed. An error calls it `name`.
std::string read_text(nanobind::handle value, std::string_view name);

/// The bytes that name a file, from a str or an os.PathLike.
std::string read_path(nanobind::handle path);

}  // namespace hoshi::python
