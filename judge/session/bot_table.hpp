#pragma once

#include <memory>
#include <vector>

#include "judge/bots/bot_contestant.hpp"
#include "judge/match/referee.hpp"
#include "judge/match/runner.hpp"
#include "judge/session/line_log.hpp"

namespace vmakni {

/// A table at which we run the bots, and keep them between games. `log` may be null.
std::unique_ptr<Table> make_bot_table(const Dealer& dealer, const Limits& limits,
                                      const std::vector<BotSetup>& bots, LineLog* log);

}  // namespace vmakni
