// The guest is the user's kernel: a shared library that follows hoshi/kernel.h.
#pragma once

#include <functional>
#include <string>
#include <variant>

#include "harness/plugin/fault.hpp"
#include "harness/timing.hpp"
#include "hoshi/kernel.h"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi::bench {

/// None of a guest's code runs in this process. Each call loads the library into a new one.
class KernelPlugin {
 public:
  /// What the guest says of itself.
  struct Offer {
    std::uint32_t sizes = 0;
    KoRule ko = KoRule::simple;
    bool replay = false;
    bool score = false;
    bool playouts = false;
  };

  /// Fails for a file that is not such a library. One that crashes or hangs here has a fault.
  static Result<std::variant<KernelPlugin, GuestFault>> load(const std::string& path,
                                                             Seconds timeout);

  const Offer& offer() const { return offer_; }
  bool plays_on(BoardSize size) const {
    return size.is_square() && (offer_.sizes >> size.columns() & 1) != 0;
  }

  /// How long one call may take.
  Seconds timeout() const { return timeout_; }
  KernelPlugin with_timeout(Seconds timeout) const { return {path_, timeout, offer_}; }

  /// Results come back in a SharedArray. An error is that of run_isolated().
  Result<void> call(const std::function<void(const hoshi_kernel&)>& work) const;

 private:
  KernelPlugin(std::string path, Seconds timeout, Offer offer)
      : path_(std::move(path)), timeout_(timeout), offer_(offer) {}

  std::string path_;
  Seconds timeout_;
  Offer offer_;
};

}  // namespace hoshi::bench
