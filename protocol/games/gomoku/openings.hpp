#pragma once
// Opening files. One opening, 7,7 then 8,6 on 15x15, in each notation:
//
//   moves    7,7 8,6       our own
//   offset   0,0, 1,-1     from the centre: Piskvork and Gomocup
//   pos      h8i7          c-gomoku-cli

#include <string>
#include <vector>

#include "protocol/fields.hpp"

namespace vmakni::gomoku {

/// The notation that most lines show. Throws an InputError if they make sense in two.
std::string opening_notation(const std::vector<std::string>& lines, const Fields& setup);

/// The line's points as "x,y". Throws an InputError if one is malformed or off the board.
std::vector<std::string> opening_moves(const std::string& line, const std::string& notation,
                                       const Fields& setup);

/// The stones that a setup puts on the board, Black first.
std::vector<std::string> preset_stones(const Fields& setup);

}  // namespace vmakni::gomoku
