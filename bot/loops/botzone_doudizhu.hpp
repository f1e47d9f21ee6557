#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "bot/driver/player.hpp"

namespace vmakni {

/// Plays Botzone's FightTheLandlord2.
void run_botzone_doudizhu(const std::vector<Roster>& rosters, const std::string& spec,
                          std::istream& in, std::ostream& out);

}  // namespace vmakni
