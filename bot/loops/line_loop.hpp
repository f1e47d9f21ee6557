#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "bot/driver/player.hpp"

namespace vmakni {

/// Plays the line protocol until `quit` or the end of input. A message that cannot be followed
/// is an InputError naming its line.
void run_line_protocol(const std::vector<Roster>& rosters, const std::string& spec,
                       std::istream& in, std::ostream& out);

}  // namespace vmakni
