#pragma once

#include "judge/replay/source.hpp"

namespace vmakni {

enum class ListFilter { kAll, kLosses, kFaults };

/// Prints a line for each game, in bounded memory. The losses are those of the bot numbered `bot`.
void list_games(GameSource& source, ListFilter filter, int bot);

}  // namespace vmakni
