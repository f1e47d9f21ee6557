#pragma once

#include <memory>
#include <vector>

#include "judge/bots/bot_contestant.hpp"
#include "judge/match/game_queue.hpp"
#include "judge/match/referee.hpp"
#include "judge/session/line_log.hpp"

namespace vmakni {

/// A worker that starts the bots itself, and keeps them between games. `log` may be null.
std::unique_ptr<Worker> make_bot_worker(const Dealer& dealer, const Limits& limits,
                                        const std::vector<BotSetup>& bots, LineLog* log);

}  // namespace vmakni
