#include "bot/insert/evaluation.hpp"

#include <cassert>

namespace vmakni::insert {

Upcoming::Upcoming(const std::vector<Tile>& tiles, int ply) {
  constexpr int kPatternTiles = 4;
  constexpr int kRankingTiles = 12;
  // The ranks of the four tiles as decimal digits.
  constexpr std::array<int, kPatterns> kDigits = {0,   1,   10,  11,  12,  100, 101, 102,
                                                  110, 111, 112, 120, 121, 122, 123};
  const int size = static_cast<int>(tiles.size());
  assert(ply >= 0 && ply < size);
  std::array<int, kColours> ranks = {-1, -1, -1, -1};
  int ranked = 0;
  int digits = 0;
  for (int i = 0; i < kRankingTiles + kColours; ++i) {
    // Made-up tiles follow, so that every colour gets a rank.
    const Tile colour = i < kRankingTiles && ply + i < size ? tiles[ply + i] : i % kColours;
    if (ranks[colour] < 0) {
      colours[ranked] = colour;
      ranks[colour] = ranked++;
    }
    if (i < kPatternTiles) digits = 10 * digits + ranks[colour];
  }
  pattern = std::find(kDigits.begin(), kDigits.end(), digits) - kDigits.begin();
}

}  // namespace vmakni::insert
