#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "bot/driver/player.hpp"

namespace vmakni {

/// Plays Botzone's Gomoku, or with rule=renju in `setup` its Renju-Official.
void run_botzone_gomoku(const std::vector<Roster>& rosters, const std::string& spec,
                        std::istream& in, std::ostream& out, const Fields& setup = {});

}  // namespace vmakni
