#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "bot/driver/player.hpp"

namespace vmakni {

/// Plays chess under a UCI GUI until quit or the end of input. A command that cannot be followed is
/// answered with `info string`, and changes nothing.
void run_uci(const std::vector<Roster>& rosters, const std::string& spec, std::istream& in,
             std::ostream& out);

}  // namespace vmakni
