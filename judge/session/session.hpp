#pragma once
// A whole match or tournament, from the user's request to its tally.

#include "judge/match/tally.hpp"
#include "judge/session/entrants.hpp"
#include "judge/session/request.hpp"

namespace vmakni {

class Arena;

struct MatchOutcome {
  Run run;
  Tally tally;
  int interrupted_by = 0;  // A signal.
};

/// All that can be wrong with the request is found before the first game.
MatchOutcome run_match(const MatchRequest& request);
/// Likewise in an arena that was made for the same game, options and number of bots.
MatchOutcome run_match(const MatchRequest& request, const Arena& arena);

}  // namespace vmakni
