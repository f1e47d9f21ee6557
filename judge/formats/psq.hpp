#pragma once
// Piskvork's .psq game records, as text in and text out.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/formats/file_formats.hpp"

namespace vmakni::gomoku {

struct PsqMove {
  std::string move;  // "x,y" from 0, as everywhere outside the file.
  std::int64_t ms = 0;
  int line = 0;  // Where it was read, for messages.
};

struct Psq {
  int size = 15;
  std::vector<PsqMove> moves;  // Black first, the opening included.
  std::string black;           // The names are empty in a game saved by hand.
  std::string white;
  /// Gomocup's last line: 1 if the side that moved first after the opening won, 2 if the other
  /// did, 0 for a draw. The opening's length is not recorded, so this tells no colour.
  std::optional<int> result;
  std::string league;
};

/// Checks that the points are on the board and distinct. An InputError starts with "line N".
Psq parse_psq(std::string_view text);
/// With CRLF line ends, as Piskvork writes them. The last line needs a `result`.
std::string write_psq(const Psq& game);

/// The format has no place for the rule. This is the one that the league's name tells; failing
/// that, the first of our rules that does not end the game before its last move.
std::string likely_rule(const Psq& game);
/// Black's points (1, 0.5 or 0) if the path ends as Gomocup's do, in
/// ROUND_ENGINE_ENGINE_RESULT.psq. It settles a game that shows no five: Gomocup leaves a foul out.
std::optional<double> black_points_from_name(std::string_view path);

bool is_psq(std::string_view start);
GameStream read_psq(const std::filesystem::path& path, const Fields& given);
/// The rule is written as the league's name.
std::string export_psq(const ForeignGame& game);

}  // namespace vmakni::gomoku
