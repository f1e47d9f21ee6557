#pragma once
// The bot's side of other people's protocols. Each loop is in a file of its own, so that a
// submission carries only the one that it speaks.

#include <string>
#include <vector>

#include "bot/driver/player.hpp"

namespace vmakni {

/// Plays gomocup, uci or botzone on stdin and stdout. `game` may be empty where the protocol has
/// only one. `setup` is for what Botzone's messages leave unsaid: rule=renju.
void run_foreign_protocol(const std::vector<Roster>& rosters, const std::string& protocol,
                          const std::string& game, const std::string& spec,
                          const Fields& setup = {});

}  // namespace vmakni
