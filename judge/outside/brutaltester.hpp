#pragma once

#include "judge/bots/bot_contestant.hpp"
#include "judge/match/game_queue.hpp"
#include "judge/outside/referee.hpp"

namespace vmakni {

/// For a referee in cg-brutaltester's convention: `-p1 CMD -p2 CMD` in, and scores out.
std::unique_ptr<Worker> make_brutaltester_worker(const OutsideReferee& referee, const Run& run,
                                                 const std::vector<BotSetup>& bots);

}  // namespace vmakni
