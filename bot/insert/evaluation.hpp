#pragma once
// The learned evaluation: how likely a move is to reach a given value, judged without a search.
//
// Nearly every position is worth exactly 0 or 3 points, so a mean value would say little. The model
// is a logistic regression instead, on the board after the move. Its weights depend on
//
//   - the pattern of the next four tiles (AAAA, AAAB, ... ABCD), with the colours ranked by when
//     they next come, and
//   - the move's situation: whether it is "exposed" (the opponent can score at once), and how many
//     points it can spare to the opponent and still reach the value.
//
// bot/insert/train fits them.

#include <vector>

#include "bot/insert/threats.hpp"

namespace vmakni::insert {

/// Odds are kept as logarithms in whole numbers: 0 is even, and this many more doubles them.
constexpr int kDoublingBits = 5;
constexpr int kDoubling = 1 << kDoublingBits;

constexpr int kPatterns = 15;
constexpr int kSituations = kernel::kWidth;
/// Features come in groups of four bytes: a group for each colour, and one for the whole board.
constexpr int kGroups = kColours + 1;
constexpr int kGroupSize = 4;

using Weights = std::array<std::int8_t, kPatterns * kGroups * kSituations * kGroupSize>;

constexpr int weight_index(int pattern, int group, int situation) {
  return ((pattern * kGroups + group) * kSituations + situation) * kGroupSize;
}

/// What the model sees of the tiles from one ply on.
struct Upcoming {
  Upcoming(const std::vector<Tile>& tiles, int ply);

  std::uint8_t pattern = 0;
  std::array<Tile, kColours> colours{};  // The soonest first.
};

namespace kernel {

/// Of eight boards.
struct Features {
  Vector groups[kGroups];
  Vector situation;
};

/// The opponent is to move on the `boards`, and may gain `spare` points.
template <class Level>
Features features_of(const Boards& boards, const Upcoming& upcoming, const Signed& spare) {
  const Shape shape(boards.occupied);
  Features features;
  Vector pushes{};
  Vector with_next{};
  for (int rank = 0; rank < kColours; ++rank) {
    const Colour colour(tiles_of(boards, upcoming.colours[rank]));
    const Vector threats = shape.tile_threats(colour);
    const Vector on_top = colour.tiles & ~(boards.occupied << 1);
    features.groups[rank] = popcount<Level>(colour.tiles) | popcount<Level>(on_top) << 8 |
                            popcount<Level>(threats) << 16 | Vector((threats != 0) & 1) << 24;
    pushes |= shape.push_threats(colour);
    if (rank == 0) with_next = threats;
  }

  // Points come in threes. Four bands of three lie round the likeliest value: 0, or 3 if exposed.
  // The outer two are open-ended. A comparison gives -1 for true.
  constexpr int kFarthest = 15;
  constexpr std::uint32_t kConstant = 4;
  const Signed exposed = (pushes | with_next) != 0;
  const Signed place = spare + 6 + 3 * exposed;
  const Signed band = -((place > 2) + (place > 5) + (place > 8));
  const Signed within = smaller(place > 2 ? place - 3 * band : 2 - place, Signed{} + kFarthest);
  features.situation = Vector(band + (exposed & kSituations / 2));
  features.groups[kColours] = popcount<Level>(pushes) | Vector((pushes != 0) & 1) << 8 |
                              Vector(within) << 16 | kConstant << 24;
  return features;
}

/// The log-odds that the opponent gains no more than `spare`.
template <class Level>
Signed log_odds(const Boards& boards, const Upcoming& upcoming, const Signed& spare,
                const Weights& weights) {
  const Features features = features_of<Level>(boards, upcoming, spare);
  Vector sum{};
  for (int group = 0; group < kGroups; ++group) {
    const Vector choices = load(&weights[weight_index(upcoming.pattern, group, 0)]);
    sum += dot_bytes<Level>(features.groups[group], look_up<Level>(choices, features.situation));
  }
  return Signed(sum);
}

}  // namespace kernel
}  // namespace vmakni::insert
