#include "hoshi/advice.hpp"

#include <algorithm>
#include <array>

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 4> pairing_names{"even", "no-komi", "stones", "too-wide"};
constexpr int most_stones = 9;
constexpr int strongest_novice = 21;

/// A row for each weaker player from 25k to 1k. Its first column is an opponent of the same rank,
/// and each further one is a rank stronger. A digit is the handicap, "x" is too wide, and "." is a
/// pair that the tables omit.
constexpr std::array<std::string_view, 25> handicap_rows{
    "0000033445",      "000033344",      "00023334",      "0022333",      "012233",       //
    "...12345679xxxx", "..012345689xxx", ".0012345789xx", "00012346789x", "00012356789",  //
    "...1245678xxxxx", "..01345679xxxx", ".002345689xxx", "0012345789xx", "0012346789x",  //
    "..1235678xxxxx",  ".012456789xxx",  "0013456789xx",  "0023456789x",  "0123456789",   //
    ".123456789",      "012345678",      "01234567",      "0123456",      "012345",
};

Advice advice_for(int handicap, bool extrapolated) {
  const Pairing pairing = handicap == 0             ? Pairing::even
                          : handicap == 1           ? Pairing::no_komi
                          : handicap <= most_stones ? Pairing::stones
                                                    : Pairing::too_wide;
  return {pairing, std::min(handicap, most_stones), extrapolated};
}

}  // namespace

std::string_view name(Pairing pairing) { return pairing_names.at(static_cast<int>(pairing)); }

Advice advise_handicap(Rank a, Rank b, Novices novices) {
  if (a.is_dan() && b.is_dan()) return {};
  const Rank first_row = *Rank::kyu(handicap_rows.size());
  const Rank weaker = std::max(std::min(a, b), first_row);
  const int gap = std::max(std::max(a, b) - weaker, 0);

  const std::string_view row = handicap_rows.at(weaker - first_row);
  const int column = std::min(gap, static_cast<int>(row.size()) - 1);
  const char cell = row[column];
  int handicap = (cell == '.' ? 0 : cell == 'x' ? most_stones + 1 : cell - '0') + gap - column;
  const bool is_novice = weaker.number() >= strongest_novice;
  if (novices == Novices::three_stones && is_novice && handicap > 0 && column == gap) handicap = 3;
  return advice_for(handicap, cell == '.' || column < gap || std::min(a, b) < first_row);
}

}  // namespace hoshi
