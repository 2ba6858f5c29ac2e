// Escapes text for XML and SVG.
#pragma once

#include <string>
#include <string_view>

namespace hoshi::detail::io {

/// Any bytes as the content of an element, or of an attribute in double quotes. What XML cannot
/// hold becomes U+FFFD.
std::string xml_text(std::string_view text);

}  // namespace hoshi::detail::io
