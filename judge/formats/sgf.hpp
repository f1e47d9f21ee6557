#pragma once
// Smart Game Format (SGF) for Gomoku and Renju, which is its game number 4.

#include "judge/formats/file_formats.hpp"

namespace vmakni::gomoku {

bool is_sgf(std::string_view start);
/// Reads the main line of each game of a collection.
GameStream read_sgf(const std::filesystem::path& path, const Fields& given);
/// With the comments of c-gomoku-cli: "opening move", or the move's time.
std::string write_sgf(const ForeignGame& game);

}  // namespace vmakni::gomoku
