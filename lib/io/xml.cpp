#include "io/xml.hpp"

#include "io/charset.hpp"

namespace hoshi::detail::io {

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : to_utf8(text)) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += c;
    }
    // XML has no control characters, and no U+FFFE or U+FFFF.
    if (static_cast<unsigned char>(c) < ' ' && c != '\n') {
      escaped.replace(escaped.size() - 1, 1, replacement_character);
    } else if (escaped.ends_with("\xef\xbf\xbe") || escaped.ends_with("\xef\xbf\xbf")) {
      escaped.replace(escaped.size() - 3, 3, replacement_character);
    }
  }
  return escaped;
}

}  // namespace hoshi::detail::io
