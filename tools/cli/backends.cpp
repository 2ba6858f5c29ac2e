// hoshi backends: lists the back ends.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "options.hpp"
#include "output.hpp"

namespace hoshi::cli::backends_command {
namespace {

Exit run(const Arguments& arguments) {
  if (arguments.has("--json")) {
    Json list = Json::array();
    for (const Backend backend : backends()) {
      list.push_back({{"name", name(backend)}, {"available", is_available(backend)}});
    }
    print_json({{"backends", list}, {"auto", name(best_backend())}});
    return Exit::success;
  }
  for (const Backend backend : backends()) {
    fmt::print("{:<11}{}{}\n", name(backend),
               is_available(backend) ? "available" : "not on this CPU",
               backend == best_backend() ? " (auto)" : "");
  }
  return Exit::success;
}

}  // namespace

Command describe() {
  return {.name = "backends",
          .summary = "List the back ends and which of them this CPU can run",
          .options = {option::json},
          .run = run,
          .examples = {"hoshi backends"}};
}

}  // namespace hoshi::cli::backends_command
