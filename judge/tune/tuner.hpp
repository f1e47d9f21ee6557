#pragma once

#include "judge/session/session.hpp"

namespace vmakni {

struct TuneRequest {
  MatchRequest play;  // The game, its limits and the seed.
  std::string player;
  std::vector<std::string> parameters;
  std::int64_t games = 0;
  std::int64_t confirming_games = 0;
  std::string out;
};

struct Tuned {
  std::string player;
  std::int64_t games = 0;
  MatchOutcome confirmation;  // The tuned player against the one that it started as, on new deals.
};

Tuned tune(const TuneRequest& request);

}  // namespace vmakni
