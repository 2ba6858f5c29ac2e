// A player behind the GTP engine.
#pragma once

#include "gtp/engine.hpp"
#include "hoshi/gtp.hpp"

namespace hoshi::detail::play {

/// The options must hold a player that is no program.
gtp::GtpEngine make_engine(const GtpOptions& options);

}  // namespace hoshi::detail::play
