#pragma once

#include "judge/check/trial.hpp"

namespace vmakni {

/// As check_play(), under an outside referee. We have no player for its game, so the bot meets
/// itself.
void check_play_under_referee(const TrialPlan& plan, Checklist& list);

}  // namespace vmakni
