#pragma once
// What --openings names: random moves, a file with a line of moves for each opening, or a book in
// one of the formats of file_formats.hpp.

#include <string>

#include "judge/match/openings.hpp"

namespace vmakni {

struct OpeningsSource {
  int random_moves = 0;  // If not 0, there is no file.
  std::string path;
  std::string notation;  // "moves", a game's own or a format's name; empty if the file must tell.
};

/// Splits "random:N", "NOTATION:FILE" or "FILE".
OpeningsSource parse_openings_source(const std::string& text);

/// Checks every opening against the rules. `setup` is the run's, completed.
Openings read_openings(const OpeningsSource& source, const GameType& type, const Fields& setup);

}  // namespace vmakni
