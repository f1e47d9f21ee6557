#pragma once
// Portable Game Notation (PGN), for chess games and books.

#include "judge/formats/file_formats.hpp"

namespace vmakni::chess {

bool is_pgn(std::string_view start);
/// Reads the main line of each game, and skips variations. A game without a FEN tag starts from
/// the `fen` of `given`, if that has one.
GameStream read_pgn(const std::filesystem::path& path, const Fields& given);
/// The export format, with the comments of Cute Chess and fastchess: {+0.31/12 0.2s} and {book}.
std::string write_pgn(const ForeignGame& game);

}  // namespace vmakni::chess
