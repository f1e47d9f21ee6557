#pragma once

#include "bot/driver/player.hpp"

namespace vmakni::search {

/// Marks a forced win in `plies` plies, or a loss if that is negative, with the key `mate`: the
/// number of the winner's moves.
void report_forced_end(Decision& decision, int plies);

/// One line of the search log, on stderr.
void log_depth(const Decision& decision, const Budget& budget);

}  // namespace vmakni::search
