#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "bot/driver/player.hpp"

namespace vmakni {

/// Plays Gomoku under a Gomocup manager until END or the end of input. A command that cannot be
/// followed is answered with ERROR or UNKNOWN, and changes nothing.
void run_gomocup(const std::vector<Roster>& rosters, const std::string& spec, std::istream& in,
                 std::ostream& out);

}  // namespace vmakni
