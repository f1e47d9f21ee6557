#pragma once
// The openings of a run: a book's, or random moves. judge/formats reads the files.

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "judge/system/digest.hpp"
#include "judge/system/file.hpp"
#include "protocol/games/game.hpp"

namespace vmakni {

struct Opening {
  Fields setup;  // What it adds to the run's, such as a first position.
  std::vector<std::string> moves;
  std::string place;  // "file:line"
};

/// A list of openings that takes 8 bytes of memory for each. All but the last megabyte of their
/// text is in a temporary file of its own, so editing the user's file does not change a run.
class Book {
 public:
  void add(const Opening& opening);
  std::int64_t size() const { return std::ssize(ends_); }
  /// Safe from any thread, once all have been added.
  Opening at(std::int64_t index) const;
  /// The same for the same openings, however the file was written.
  std::string hash() const { return digest_.text(); }

 private:
  void write_out();

  Digest digest_;
  std::deque<std::uint64_t> ends_;  // Where the text of each ends.
  Descriptor file_;
  std::uint64_t written_ = 0;
  std::string unwritten_;
};

/// At most one of the first two is set.
struct Openings {
  std::shared_ptr<const Book> book;
  int random_moves = 0;
  std::string hash;  // For the record.
};

/// Plays the moves, and returns their usual spellings. Throws an InputError if one is illegal, or
/// if they leave nothing to play.
std::vector<std::string> play_opening(const std::vector<std::string>& moves, Game& game);

/// Random moves that do not end the game. If possible, the next move cannot end it either. Throws
/// an InputError if the game is too short for so many.
std::vector<std::string> random_opening(const Game& start, int moves, std::uint64_t seed);

}  // namespace vmakni
