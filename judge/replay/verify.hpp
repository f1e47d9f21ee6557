#pragma once

#include <string>

#include "judge/match/result.hpp"
#include "judge/match/run.hpp"

namespace vmakni {

/// Words for the first thing in which the rules disagree with the recorded game; empty if there is
/// none. A `foreign` game may stop early, and then only its moves are checked. A setup that cannot
/// be played is an InputError.
std::string first_difference(const Run& run, const GameResult& recorded, bool foreign);

}  // namespace vmakni
