#include "judge/match/openings.hpp"

#include "judge/system/digest.hpp"
#include "judge/system/file.hpp"
#include "protocol/error.hpp"
#include "protocol/games/position.hpp"
#include "protocol/text.hpp"

namespace vmakni {

std::vector<std::string> check_opening(const Opening& opening, Game& game) {
  return in_context(opening.place, [&] {
    if (opening.moves.empty()) throw InputError("the opening has no moves");
    auto spellings = play_moves(game, opening.moves);
    if (game.over()) throw InputError("the opening ends the game; shorten it");
    return spellings;
  });
}

std::vector<Opening> read_openings(const std::string& path, std::string notation,
                                   const GameType& type, const Fields& complete_setup) {
  constexpr std::size_t kMostOpenings = 1'000'000;
  constexpr std::size_t kLongestOpening = 1 << 16;
  std::vector<Opening> openings;
  std::vector<std::string> lines;
  LineReader reader(path, kLongestOpening);
  while (const auto line = reader.next()) {
    const std::string_view text = trim(line->substr(0, line->find('#')));
    if (text.empty()) continue;
    if (lines.size() == kMostOpenings) {
      throw InputError(reader.place() + ": a file may hold at most 1000000 openings");
    }
    lines.emplace_back(text);
    openings.push_back({words(text), reader.place()});
  }
  if (lines.empty())
    throw InputError(printable(path) + ": no openings; write one line of moves for each");
  if (!notation.empty() && notation != "moves" && !type.opening_moves) {
    throw InputError(type.name + " has no " + notation + " notation; write each opening as moves");
  }
  if (notation.empty() && type.opening_notation) {
    notation =
        in_context(printable(path), [&] { return type.opening_notation(lines, complete_setup); });
  }

  const auto start = type.start(complete_setup);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Opening& opening = openings[i];
    if (type.opening_moves) {
      opening.moves = in_context(
          opening.place, [&] { return type.opening_moves(lines[i], notation, complete_setup); });
    }
    opening.moves = check_opening(opening, *start->clone());
  }
  return openings;
}

std::string openings_hash(const std::vector<Opening>& openings) {
  std::string text;
  for (const Opening& opening : openings) text += join(opening.moves, " ") + "\n";
  return text.empty() ? "" : digest(text);
}

}  // namespace vmakni
