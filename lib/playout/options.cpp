#include <array>

#include "core/text.hpp"
#include "hoshi/playout.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 3> verify_names{"none", "sample", "all"};

}  // namespace

std::string_view name(Verify verify) { return verify_names.at(static_cast<int>(verify)); }

Result<Verify> parse_verify(std::string_view text) {
  return detail::parse_name<Verify>("verification", verify_names, text);
}

}  // namespace hoshi
