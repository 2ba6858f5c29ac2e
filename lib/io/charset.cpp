#include "io/charset.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::io {
namespace {

void* open_converter(const std::string& charset) {
  iconv_t converter = iconv_open("UTF-8", charset.c_str());
  return reinterpret_cast<std::intptr_t>(converter) == -1 ? nullptr : converter;
}

/// Opening a converter can load a shared library, which takes far longer than reading a game.
Decoder& decoder_for(const std::string& charset) {
  thread_local std::map<std::string, Decoder> decoders;
  if (decoders.size() > 32) decoders.clear();
  return decoders.try_emplace(charset, charset).first->second;
}

/// Files with these labels use the vendors' supersets. glibc's own Shift_JIS would also turn the
/// backslash into a yen sign. The labels are in lower case, without punctuation.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> aliases{{
    {"GB18030", "gb gb2312 gb231280 gbk xgbk euccn 936 cp936 ms936 windows936"},
    {"CP932", "shiftjis sjis xsjis mskanji 932 ms932 windows31j"},
    {"CP949", "euckr ksc5601 ksc56011987 uhc 949 ms949 windows949"},
    {"BIG5", "big5 950 ms950"},
    {"CP1252", "iso88591 latin1"},
    {"UTF-8", "utf8 ascii usascii"},
    {"UTF-16LE", "utf16 utf16le ucs2 unicode"},
    {"UTF-16BE", "utf16be"},
    {"UTF-32LE", "utf32 utf32le ucs4"},
    {"UTF-32BE", "utf32be"},
}};

bool has_word(std::string_view list, std::string_view word) {
  const std::vector<std::string_view> words = split(list, ' ');
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace

Result<std::string> parse_charset(std::string_view name) {
  if (name.empty()) return std::string();
  std::string label = ascii_lower(name);
  std::erase_if(label, [](unsigned char c) { return std::isalnum(c) == 0; });
  for (const auto& [charset, labels] : aliases) {
    if (!has_word(labels, label)) continue;
    if (charset == "UTF-8" || decoder_for(std::string(charset))) return std::string(charset);
    return Error{fmt::format("this system cannot decode {}: install glibc's gconv modules "
                             "(libc-gconv-modules-extra or glibc-gconv-extra)",
                             charset),
                 ErrorKind::unsupported};
  }
  // iconv would take an empty name for the locale's charset, and "//" for its own options.
  const std::string given(trim(name));
  if (!label.empty() && given.find('/') == std::string::npos && decoder_for(given)) return given;
  return Error{
      fmt::format("unknown charset {}: use UTF-8, GBK, Shift_JIS, EUC-KR, Big5 or another that "
                  "'iconv -l' lists",
                  quote(name))};
}

std::optional<std::string> charset_of_bom(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xef\xbb\xbf")) return "UTF-8";
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  return std::nullopt;
}

std::size_t code_unit_size(std::string_view charset) {
  return charset.starts_with("UTF-32") ? 4 : charset.starts_with("UTF-16") ? 2 : 1;
}

bool is_ascii(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char c : bytes) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

bool is_utf8(std::string_view bytes) { return utf8::is_valid(bytes.begin(), bytes.end()); }

std::string to_utf8(std::string_view bytes, const std::string& charset) {
  std::string text;
  if (charset == "UTF-8") {
    // The blank ends a character that is cut short, for which older releases of utfcpp throw.
    const std::string padded = std::string(bytes) + ' ';
    utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(text));
    text.pop_back();
  } else {
    decoder_for(charset).decode(bytes, true, text);
  }
  return text;
}

std::string narrowed(std::string_view text) {
  if (is_ascii(text) || !is_utf8(text)) return std::string(text);
  std::string narrow;
  for (auto at = text.begin(); at != text.end();) {
    const char32_t code = utf8::next(at, text.end());
    const bool is_wide = code >= U'！' && code <= U'～';
    utf8::append(is_wide             ? code - U'！' + U'!'
                 : code == U'\u3000' ? U' '
                                     : code,
                 std::back_inserter(narrow));
  }
  return narrow;
}

std::string undecoded_text_warning(std::string_view charset) {
  return fmt::format("text that is not valid {} was replaced: give the file's `charset`", charset);
}

Decoder::Decoder(const std::string& charset)
    : converter_(open_converter(charset), iconv_close), unit_(code_unit_size(charset)) {}

void Decoder::decode(std::string_view bytes, bool last, std::string& text) {
  waiting_ += bytes;
  char* in = waiting_.data();
  std::size_t in_left = waiting_.size();
  while (in_left > 0) {
    std::array<char, 4096> block;
    char* out = block.data();
    std::size_t out_left = block.size();
    const bool stopped =
        iconv(converter_.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1);
    const int reason = stopped ? errno : 0;
    text.append(block.data(), out);
    if (reason == 0 || reason == E2BIG) continue;
    if (reason == EINVAL && !last) break;
    const std::size_t skipped = std::min(unit_, in_left);
    text += replacement_character;
    in += skipped;
    in_left -= skipped;
  }
  waiting_.erase(0, waiting_.size() - in_left);
  if (!last) return;
  // Some converters hold a letter back in case an accent follows.
  std::array<char, 16> held;
  char* out = held.data();
  std::size_t out_left = held.size();
  iconv(converter_.get(), nullptr, nullptr, &out, &out_left);
  text.append(held.data(), out);
}

}  // namespace hoshi::detail::io
