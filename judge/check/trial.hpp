#pragma once
// Games under a contest's limits, against our own players.

#include <optional>

#include "judge/bots/bot_contestant.hpp"
#include "judge/check/checklist.hpp"
#include "judge/check/platforms.hpp"

namespace vmakni {

struct TrialPlan {
  BotSetup bot;
  Fields setup;
  Platform limits;  // With the user's changes, and scaled.
  std::uint64_t seed = 1;
  /// Whole games. Without a number there is one from each seat, cut short if the bot thinks long.
  std::optional<int> games;
};

/// Plays until the games are done or the bot faults, and lists handshake, legality, time and
/// memory.
void check_play(const TrialPlan& plan, Checklist& list);

}  // namespace vmakni
