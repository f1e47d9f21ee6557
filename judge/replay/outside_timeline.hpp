#pragma once

#include "judge/replay/timeline.hpp"

namespace vmakni {

/// A game under an outside referee, whose rules are not known here. A frame's `view` is the last
/// position that the referee printed, of any number of lines, and may be empty. A `viewer` in a
/// seat gets no views, and no moves but its own: all that it knew is in their `input`. Unlike in
/// our own games, every text is somebody else's, and must be escaped wherever it is shown.
Timeline outside_timeline(const Run& run, const GameResult& result, int viewer);

}  // namespace vmakni
