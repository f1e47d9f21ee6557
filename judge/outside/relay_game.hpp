#pragma once

#include "judge/outside/referee.hpp"

namespace vmakni {

/// Presents a referee in cg-brutaltester's old style as a Game, so that its bots get our clocks,
/// limits and sandbox. Each ###Output is a move, and each ###Input is news for one seat.
Dealer relay_dealer(const OutsideReferee& referee);

}  // namespace vmakni
