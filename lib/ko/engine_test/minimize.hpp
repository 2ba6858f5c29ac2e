// Shrinks the example of each fault, by running smaller ones on the engine.
#pragma once

#include <functional>
#include <map>

#include <string>
#include <vector>

#include "ko/engine_test/capabilities.hpp"
#include "ko/engine_test/engine_test.hpp"

namespace hoshi::detail::ko {

struct TestContext {
  EngineUnderTest& engine;
  const Capabilities& capabilities;
  MoveRules rules;

  std::function<bool()> cancelled;
};

/// Shrinks the example of each kind against the engine, and tries it again on a new process. Kinds
/// whose examples shrink to the same kind become one.
std::vector<EngineFault> minimize(std::map<std::string, Finding> findings,
                                  const TestContext& context, const os::Deadline& deadline);

}  // namespace hoshi::detail::ko
