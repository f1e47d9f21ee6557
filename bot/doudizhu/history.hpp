#pragma once
// What everybody has seen each role play and pass on, in the short form that the policy reads.

#include <cstdint>

#include "protocol/games/doudizhu/table.hpp"

namespace vmakni::doudizhu {

constexpr int kLandlord = 0;

constexpr int kShapes = 9;
/// Single, pair, trio, trio with a single, trio with a pair, straight, pair chain, bomb, other.
inline int shape_of(const Combo& move) {
  if (move.length > 1) return move.width <= 2 ? 4 + move.width : 8;
  if (move.width == 4) return move.is_bomb() ? 7 : 8;
  return move.width - 1 + move.kicker_width;
}

struct History {
  /// Ranks and shapes count from 1 here; 0 means that there was none.
  struct Role {
    Cards played = 0;
    std::uint8_t latest[kShapes] = {};  // By shape: the rank that it played last.
    std::uint8_t passed[kShapes] = {};  // By shape: an opponent's lowest rank that it passed on.
    std::uint8_t lead = 0;              // The shape that it led last.
  } roles[kSeats];
  Cards shown = 0;  // The extra cards that the landlord must still hold.

  /// `role` answers `to_beat`, which `last` played, with `move`.
  void add(int role, const Combo& move, int last, const Combo& to_beat) {
    Role& seen = roles[role];
    if (move.is_pass()) {
      if (role != kLandlord && last != kLandlord) return;
      std::uint8_t& passed = seen.passed[shape_of(to_beat)];
      if (!passed || to_beat.low < passed) passed = to_beat.low + 1;
      return;
    }
    const int shape = shape_of(move);
    seen.played += move.cards;
    seen.latest[shape] = move.low + 1;
    if (move.low >= seen.passed[shape]) seen.passed[shape] = 0;  // That pass was by choice.
    if (to_beat.is_pass()) seen.lead = shape + 1;
    if (role == kLandlord) shown = without(shown, move.cards);
  }
};

}  // namespace vmakni::doudizhu
