#include "hoshi/backend.hpp"

#include <fmt/format.h>

#include <array>

#include "board/kernel_bridge.hpp"
#include "core/text.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 7> backend_names{"auto", "reference", "scalar", "sse4.2",
                                                        "avx2", "avx512",    "neon"};

std::string available_names() {
  std::vector<std::string_view> usable{name(Backend::automatic)};
  for (const Backend backend : backends()) {
    if (is_available(backend)) usable.push_back(name(backend));
  }
  return detail::alternatives(usable);
}

}  // namespace

std::vector<Backend> backends() {
  using enum Backend;
  return {reference, scalar, sse42, avx2, avx512, neon};
}

bool is_available(Backend backend) {
  return backend == Backend::automatic || backend == Backend::reference ||
         kernels::can_run(detail::board::to_kernel(backend));
}

Backend best_backend() {
  using enum Backend;
  for (const Backend backend : {avx512, avx2, sse42, neon}) {
    if (is_available(backend)) return backend;
  }
  return scalar;
}

std::string_view name(Backend backend) { return backend_names.at(static_cast<int>(backend)); }

Result<Backend> parse_backend(std::string_view text) {
  auto backend = detail::parse_name<Backend>("back end", backend_names, text);
  if (!backend) {
    return Error{fmt::format("unknown back end {}{}: use {}", detail::quote(text),
                             detail::suggestion(text, backend_names), available_names())};
  }
  if (const auto usable = detail::board::check_available(*backend); !usable) return usable.error();
  return backend;
}

Result<void> detail::board::check_available(Backend backend) {
  if (is_available(backend)) return {};
  return Error{fmt::format("this CPU cannot run the back end '{}': use {}", name(backend),
                           available_names()),
               ErrorKind::unsupported};
}

Result<void> detail::board::check_kernel_rules(const Rules& rules) {
  const std::string_view option = rules.tax != Tax::by_counting ? "a tax"
                                  : rules.button                ? "a button"
                                  : !rules.basic_ko             ? "no basic ko"
                                  : rules.repetition_ends_game  ? "an end by repetition"
                                                                : "";
  if (option.empty()) return {};
  return Error{
      fmt::format(
          "rules with {} are not for playouts or the environment: name a rule set without it",
          option),
      ErrorKind::unsupported};
}

}  // namespace hoshi
