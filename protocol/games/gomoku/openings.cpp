#include "protocol/games/gomoku/openings.hpp"

#include <algorithm>
#include <array>

#include "protocol/error.hpp"
#include "protocol/games/gomoku/state.hpp"
#include "protocol/text.hpp"

namespace vmakni::gomoku {
namespace {

enum Notation { kMoves, kOffset, kPos, kUnclear };
constexpr std::array<const char*, kUnclear> kNotationNames = {"moves", "offset", "pos"};

std::vector<std::string> numbers_in(std::string line) {
  std::replace(line.begin(), line.end(), ',', ' ');
  return words(line);
}

Notation notation_shown(const std::string& line) {
  const std::string text = lower(trim(line));
  if (text.empty() || text[0] == '#') return kUnclear;
  if (text[0] >= 'a' && text[0] <= 'z') return kPos;
  if (text.find('-') != std::string::npos) return kOffset;
  const auto points = (numbers_in(text).size() + 1) / 2;
  if (points < 2) return kUnclear;
  // Only offset notation has commas between its points.
  const auto commas = static_cast<std::size_t>(std::count(text.begin(), text.end(), ','));
  return commas > points ? kOffset : kMoves;
}

std::vector<Point> read_moves(const std::string& text, int size) {
  std::string line = text;
  for (std::size_t at = 0; (at = line.find(", ", at)) != std::string::npos;) line.erase(at + 1, 1);
  std::vector<Point> points;
  for (const std::string& word : words(line)) points.push_back(parse_point(word, size));
  return points;
}

std::vector<Point> read_offsets(const std::string& line, int size) {
  std::vector<int> numbers;
  for (const std::string& word : numbers_in(line)) {
    const int centre = size / 2;
    numbers.push_back(centre + parse_integer(word, -centre, size - 1 - centre, "an offset"));
  }
  if (numbers.size() % 2 != 0) {
    throw InputError(quote(line) + " has an odd count of numbers; write pairs, like 0,0, 1,-1");
  }
  std::vector<Point> points;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    points.push_back({numbers[i], numbers[i + 1]});
  }
  return points;
}

std::vector<Point> read_pos(const std::string& line, int size) {
  std::vector<Point> points;
  for (const std::string& word : numbers_in(lower(line))) {
    for (std::size_t at = 0; at < word.size();) {
      const std::size_t end = std::min(word.find_first_not_of("0123456789", at + 1), word.size());
      const int x = word[at] - 'a';
      const auto row = to_integer(word.substr(at + 1, end - at - 1));
      if (x < 0 || x >= size || !row || *row < 1 || *row > size) {
        throw InputError(quote(word.substr(at, end - at)) +
                         " is not a point of the board; write a1 to " +
                         static_cast<char>('a' + size - 1) + std::to_string(size));
      }
      points.push_back({x, static_cast<int>(*row) - 1});
      at = end;
    }
  }
  return points;
}

std::vector<std::string> read_points(Notation notation, const std::string& line, int size) {
  constexpr std::array kReaders = {&read_moves, &read_offsets, &read_pos};
  std::vector<std::string> moves;
  for (const Point point : kReaders[notation](std::string(trim(line)), size))
    moves.push_back(point_text(point));
  return moves;
}

bool all_read_as(Notation notation, const std::vector<std::string>& lines, int size) {
  try {
    for (const std::string& line : lines) read_points(notation, line, size);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string opening_notation(const std::vector<std::string>& lines, const Fields& setup) {
  // A vote, so that one bad line is reported as such and does not misdirect the rest.
  std::array<int, kUnclear + 1> votes{};
  for (const std::string& line : lines) ++votes[notation_shown(line)];
  const auto winner = std::max_element(votes.begin(), votes.begin() + kUnclear);
  if (*winner > 0) return kNotationNames[winner - votes.begin()];
  const int size = State(setup).size();
  if (!lines.empty() && all_read_as(kMoves, lines, size) && all_read_as(kOffset, lines, size)) {
    throw InputError(quote(lines.front()) +
                     " could be a point or an offset from the centre; name the file as "
                     "moves:FILE or offset:FILE");
  }
  return kNotationNames[kMoves];
}

std::vector<std::string> opening_moves(const std::string& line, const std::string& notation,
                                       const Fields& setup) {
  const auto reader = static_cast<Notation>(
      parse_choice(notation, {kNotationNames.begin(), kNotationNames.end()}, "opening notation"));
  const int size = State(setup).size();
  try {
    return read_points(reader, line, size);
  } catch (const InputError& error) {
    constexpr int kGomocupSize = 20;
    for (const int larger : {kGomocupSize, kMaxSize}) {
      if (larger <= size || !all_read_as(reader, {line}, larger)) continue;
      throw InputError(error.what() +
                       ("; for a larger board, add --set size=" + std::to_string(larger)));
    }
    throw;
  }
}

std::vector<std::string> preset_stones(const Fields& setup) {
  const std::string stones = setup.get("stones");
  return stones.empty() ? std::vector<std::string>{} : split(stones, ';');
}

}  // namespace vmakni::gomoku
