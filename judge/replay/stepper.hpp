#pragma once

#include "judge/replay/source.hpp"

namespace vmakni {

/// Shows the chosen game full screen, stepped by keys, until the user quits. Needs
/// Screen::available().
void step_through(const Run& run, const Excerpt& excerpt, int viewer);

}  // namespace vmakni
