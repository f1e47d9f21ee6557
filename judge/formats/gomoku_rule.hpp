#pragma once
// Files of Gomoku name their rule in many ways, or not at all.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/formats/file_formats.hpp"

namespace vmakni::gomoku {

/// Our name for the rule that a league's or a rule's name shows, if any. Throws an InputError if
/// it shows one that we lack.
std::optional<std::string> rule_in_name(std::string_view name);
/// The InputError's text for such a rule.
std::string unknown_rule_text(std::string_view name);

/// How many of the moves can be played before the game is over. The points must be empty.
std::size_t moves_before_end(const Fields& setup, const std::vector<PlayedMove>& moves);
/// The first of our rules under which all the moves can be played; else the first of all.
std::string guess_rule(Fields setup, const std::vector<PlayedMove>& moves);
/// The InputError's text for a move that comes after the end.
std::string already_over_text(const std::string& rule);

/// The stones of the setup, as moves of the opening, and then the game's own moves.
std::vector<PlayedMove> all_stones(const ForeignGame& game);

}  // namespace vmakni::gomoku
