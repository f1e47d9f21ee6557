#include "judge/formats/epd.hpp"

#include <algorithm>
#include <memory>

#include "judge/system/file.hpp"
#include "protocol/text.hpp"

namespace vmakni::chess {
namespace {

/// Four fields of a FEN. Its two counters follow as numbers, or among the operations as hmvc and
/// fmvn, or not at all.
std::string fen_of_epd(std::string_view line) {
  constexpr int kPositionFields = 4;
  // Operations end in a semicolon, and some files put one after the position too.
  std::string operations;
  bool in_string = false;
  for (const char letter : line) {
    if (letter == '"') in_string = !in_string;
    if (!in_string && letter == '#' && (operations.empty() || operations.back() <= ' ')) break;
    if (!in_string) operations += letter == ';' ? ' ' : letter;
  }
  std::string_view rest = operations;
  std::string fen;
  for (int field = 0; field < kPositionFields; ++field) {
    const std::string_view word = take_word(rest);
    if (word.empty()) return fen;
    fen.append(word).append(" ");
  }
  std::string_view counters[] = {"0", "1"};
  std::string_view word = take_word(rest);
  for (int i = 0; i < 2 && to_integer(word); ++i, word = take_word(rest)) counters[i] = word;
  for (; !word.empty(); word = take_word(rest)) {
    if (word == "hmvc" || word == "fmvn") counters[word == "fmvn"] = take_word(rest);
  }
  return fen.append(counters[0]).append(" ").append(counters[1]);
}

}  // namespace

bool is_epd(std::string_view start) {
  constexpr int kSlashes = 7;
  while (start.starts_with('#'))
    start = trim(start.substr(std::min(start.find_first_of("\r\n"), start.size())));
  const std::string_view board = take_word(start);
  return std::ranges::count(board, '/') == kSlashes &&
         board.find_first_not_of("/12345678pnbrqkPNBRQK") == std::string_view::npos;
}

GameStream read_epd(const std::filesystem::path& path, const Fields& /*given*/) {
  constexpr std::size_t kLongestLine = 1 << 16;
  return
      [lines = std::make_shared<LineReader>(path, kLongestLine)]() -> std::optional<ForeignGame> {
        while (const auto line = lines->next()) {
          if (line->starts_with('#')) continue;
          ForeignGame game;
          game.game = "chess";
          game.setup.set("fen", fen_of_epd(*line));
          game.place = lines->place();
          return game;
        }
        return std::nullopt;
      };
}

}  // namespace vmakni::chess
