#pragma once

#include <cstdint>
#include <optional>

#include "judge/ladder/standings.hpp"

namespace vmakni {

struct LadderOutcome {
  Standings standings;
  int interrupted_by = 0;  // A signal.
};

/// Plays `games` more games; without a number, until a signal comes. It ends earlier, and says why,
/// if no pairing can give a new game.
LadderOutcome play_ladder(const LadderFolder& ladder, std::optional<std::int64_t> games,
                          std::optional<int> concurrency);

}  // namespace vmakni
