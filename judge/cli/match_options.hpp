#pragma once
// The options that match, tournament and tune share.

#include "judge/cli/command.hpp"
#include "judge/session/session.hpp"

namespace vmakni {

/// What one game is played under: setup, openings, limits, seed and concurrency.
std::vector<Option> play_options();
/// The request as far as GAME and those options settle it.
MatchRequest play_request(const Arguments& arguments);

/// From BOT, --name and --option.
std::vector<Entrant> requested_entrants(const Arguments& arguments);

std::vector<Option> sprt_options();
std::optional<Sprt> requested_sprt(const Arguments& arguments);

/// All options of match and tournament.
std::vector<Option> match_options();
/// Plays, prints the summary and returns the exit status.
int run_and_summarise(const Arguments& arguments, Format format);

}  // namespace vmakni
