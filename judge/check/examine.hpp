#pragma once

#include <string>

#include "judge/check/trial.hpp"

namespace vmakni {

/// In place of a game's name: a contest that the judge does not know, so nothing is played.
constexpr const char* kOtherGame = "other";

/// The platform that a bot's name implies: botzone for botzone:CMD, and so on.
std::string implied_platform(const std::string& bot);

/// Every check, from the file's size on. `plan.bot.program` is filled in here, from `bot`.
void examine(const std::string& bot, TrialPlan plan, Checklist& list);

}  // namespace vmakni
