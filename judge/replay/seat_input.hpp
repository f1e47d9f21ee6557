#pragma once
// The exact text that a seat was sent, to feed to a bot in a debugger.

#include <optional>
#include <string>

#include "judge/match/result.hpp"
#include "judge/match/run.hpp"

namespace vmakni {

struct SeatInput {
  std::string text;
  int processes = 1;  // How many of the bot's processes got a part of it.
};

/// The whole game; or, with `ply`, what the process that was asked after that many moves had been
/// sent by then. Our own protocol's text is made again from the moves, and all other is recorded.
SeatInput seat_input(const Run& run, const GameResult& game, int seat,
                     std::optional<std::size_t> ply = {});

}  // namespace vmakni
