#include "io/charset.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::io {
namespace {

constexpr std::string_view replacement = "\uFFFD";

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

/// The superset that files with this label are really in. Plain Shift_JIS would also turn the
/// backslash into a yen sign. Empty for labels that programs write without looking at the text.
std::string charset_of_label(std::string_view label) {
  std::string plain = ascii_lower(label);
  std::erase_if(plain, [](unsigned char c) { return std::isalnum(c) == 0; });
  constexpr std::array<std::pair<std::string_view, std::string_view>, 17> families{{
      {"gb", "GB18030"},
      {"936", "GB18030"},
      {"euccn", "GB18030"},
      {"jis", "CP932"},
      {"kanji", "CP932"},
      {"932", "CP932"},
      {"windows31j", "CP932"},
      {"euckr", "CP949"},
      {"ksc", "CP949"},
      {"949", "CP949"},
      {"uhc", "CP949"},
      {"big5", "BIG5"},
      {"950", "BIG5"},
      {"utf", ""},
      {"ucs", ""},
      {"unicode", ""},
      {"ascii", ""},
  }};
  for (const auto& [part, charset] : families) {
    if (plain.find(part) != std::string::npos) return std::string(charset);
  }
  if (plain == "iso88591" || plain == "latin1") return {};
  const bool is_name = std::all_of(label.begin(), label.end(), [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_';
  });
  return is_name ? std::string(label) : std::string();
}

/// The double-byte codes with a first byte and a second in these ranges.
struct Block {
  int first_low, first_high, second_low, second_high;
  int weight;  // How strongly such a character speaks for the charset.
};

/// A charset's everyday characters. The more compact their block, the more a hit says: Korean text
/// is all valid Chinese too, but Chinese text strays outside the 25 rows of Hangul.
struct Candidate {
  const char* charset;
  std::array<Block, 3> common;
};

constexpr std::array<Candidate, 5> candidates{{
    {"GB18030",
     {{{0xb0, 0xd7, 0xa1, 0xfe, 10}, {0xa1, 0xa3, 0xa1, 0xfe, 10}, {0xd8, 0xf7, 0xa1, 0xfe, 5}}}},
    {"CP949", {{{0xb0, 0xc8, 0xa1, 0xfe, 11}, {0xa1, 0xa3, 0xa1, 0xfe, 10}}}},
    {"CP932",
     {{{0x81, 0x83, 0x40, 0xfc, 12}, {0x88, 0x98, 0x40, 0xfc, 11}, {0x99, 0x9f, 0x40, 0xfc, 5}}}},
    {"BIG5",
     {{{0xa4, 0xc6, 0x40, 0xfe, 9}, {0xa1, 0xa1, 0x40, 0xfe, 9}, {0xc9, 0xf9, 0xa1, 0xfe, 2}}}},
    {"EUC-JP",
     {{{0xa4, 0xa5, 0xa1, 0xf6, 13}, {0xb0, 0xcf, 0xa1, 0xfe, 9}, {0xa1, 0xa1, 0xa1, 0xfe, 10}}}},
}};

int byte_at(std::string_view bytes, std::size_t at) {
  return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

int unreadable_characters(std::string_view bytes, const std::string& charset) {
  const std::string text = to_utf8(bytes, charset);
  int count = 0;
  for (std::size_t at = 0; (at = text.find(replacement, at)) != std::string::npos; ++at) ++count;
  return count;
}

int evidence_for(const Candidate& candidate, std::string_view sample) {
  int evidence = -12 * unreadable_characters(sample, candidate.charset);
  for (std::size_t at = 0; at < sample.size(); ++at) {
    const int first = byte_at(sample, at);
    if (first < 0x80) continue;
    const int second = byte_at(sample, ++at);
    for (const Block& block : candidate.common) {
      if (first >= block.first_low && first <= block.first_high && second >= block.second_low &&
          second <= block.second_high) {
        evidence += block.weight;
      }
    }
  }
  return evidence;
}

/// Western text has its accented letters singly, among plain ones.
int evidence_for_western(std::string_view sample) {
  int evidence = 0;
  for (std::size_t at = 0; at < sample.size(); ++at) {
    const int before = byte_at(sample, at - 1);
    const int after = byte_at(sample, at + 1);
    if (byte_at(sample, at) < 0x80 || before >= 0x80 || after >= 0x80) continue;
    evidence += byte_at(sample, at) >= 0xc0 || std::isalpha(before) != 0 ? 10 : 1;
  }
  return evidence;
}

/// Some servers damage a few bytes of their UTF-8. Other charsets form few sequences by chance,
/// and hardly any long ones.
bool is_mostly_utf8(std::string_view sample) {
  std::size_t good = 0;
  std::size_t bad = 0;
  for (std::size_t at = 0; at < sample.size();) {
    const std::size_t length = utf8_length(sample.substr(at));
    good += length >= 3 ? length : 0;
    bad += length == 0 ? 1 : 0;
    at += std::max<std::size_t>(length, 1);
  }
  return bad == 0 || (good >= 6 && good > bad);
}

}  // namespace

Decoder::Decoder(const std::string& charset)
    : converter_(open_converter(charset), iconv_close),
      unit_(charset.starts_with("UTF-32")   ? 4
            : charset.starts_with("UTF-16") ? 2
                                            : 1) {
  if (!converter_) converter_.reset(open_converter("ASCII"));
}

void Decoder::decode(std::string_view bytes, bool last, std::string& text) {
  waiting_ += bytes;
  char* in = waiting_.data();
  std::size_t in_left = waiting_.size();
  while (in_left > 0) {
    std::array<char, 4096> piece;
    char* out = piece.data();
    std::size_t out_left = piece.size();
    const bool stopped =
        iconv(converter_.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1);
    const int reason = stopped ? errno : 0;
    text.append(piece.data(), out);
    if (reason == 0 || reason == E2BIG) continue;
    if (reason == EINVAL && !last) break;
    const std::size_t skipped = std::min(unit_, in_left);
    text += replacement;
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

std::string to_utf8(std::string_view bytes, const std::string& charset) {
  if (is_ascii(bytes)) return std::string(bytes);
  std::string text;
  if (charset != "UTF-8") {
    decoder_for(charset).decode(bytes, true, text);
    return text;
  }
  while (!bytes.empty()) {
    const std::size_t length = utf8_length(bytes);
    text += length > 0 ? bytes.substr(0, length) : replacement;
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

bool is_ascii(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char c : bytes) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

std::size_t utf8_length(std::string_view bytes) {
  const int first = byte_at(bytes, 0);
  if (first < 0x80) return bytes.empty() ? 0 : 1;
  if (first < 0xc2 || first > 0xf4) return 0;
  // The range of the second byte rules out overlong forms, surrogates and codes past U+10FFFF.
  const int low = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
  const int high = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
  if (byte_at(bytes, 1) < low || byte_at(bytes, 1) > high) return 0;
  const std::size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  for (std::size_t at = 2; at < length; ++at) {
    if ((byte_at(bytes, at) & 0xc0) != 0x80) return 0;
  }
  return length;
}

std::string wide_charset(std::string_view head) {
  if (head.size() < 4) return {};
  // Without a byte-order mark, the zero bytes of the first ASCII characters show the order.
  std::string zeros;
  for (const char c : head.substr(0, 4)) zeros += c == 0 ? '0' : 'x';
  const bool little_mark = head.starts_with("\xff\xfe");
  if (zeros == "x000" || (little_mark && zeros == "xx00")) return "UTF-32LE";
  if (zeros == "000x" || (zeros == "00xx" && head.substr(2, 2) == "\xfe\xff")) return "UTF-32BE";
  if (zeros == "x0x0" || little_mark) return "UTF-16LE";
  if (zeros == "0x0x" || head.starts_with("\xfe\xff")) return "UTF-16BE";
  return {};
}

std::string guess_charset(std::string_view sample, std::string_view declared) {
  if (is_mostly_utf8(sample)) return "UTF-8";
  std::string labelled = charset_of_label(trim(declared));
  const bool label_fits = !labelled.empty() && unreadable_characters(sample, labelled) == 0;

  std::string best = "CP1252";
  int most = evidence_for_western(sample);
  std::optional<int> for_label;
  for (const Candidate& candidate : candidates) {
    const int evidence = evidence_for(candidate, sample);
    if (labelled == candidate.charset) for_label = evidence;
    if (evidence > most) {
      most = evidence;
      best = candidate.charset;
    }
  }
  // GB18030 can read nearly anything, so a label also has to explain a fair part of the text.
  const bool far_better = for_label && most > 2 * *for_label + 30;
  return label_fits && !far_better ? labelled : best;
}

}  // namespace hoshi::detail::io
