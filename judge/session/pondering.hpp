#pragma once

#include <algorithm>

#include "judge/match/tally.hpp"

namespace vmakni {

/// Whether a bot uses enough CPU time between its turns to slow its opponents down: a millisecond
/// a move, and a tenth of what the busiest of them uses in a game. Tidying up takes less.
inline bool thinks_off_turn(const BotTally& bot, const Tally& tally) {
  if (bot.moves == 0 || bot.off_turn_cpu_ms < static_cast<double>(bot.moves)) return false;
  return std::ranges::all_of(tally.bots(), [&](const BotTally& other) {
    const double on_turn_ms = other.cpu_ms - other.off_turn_cpu_ms;
    return &other == &bot || other.games() == 0 ||
           10 * bot.off_turn_cpu_ms / bot.games() >= on_turn_ms / other.games();
  });
}

}  // namespace vmakni
