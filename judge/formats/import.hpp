#pragma once
// Other judges' games, turned into our runs and results, and back.

#include <map>
#include <string>

#include "judge/formats/file_formats.hpp"
#include "judge/match/run.hpp"

namespace vmakni {

// Reasons for a game that stops where our rules go on: with a result from its judge, and without.
constexpr const char* kAdjudicated = "adjudicated";
constexpr const char* kUnfinished = "unfinished";

/// Holds one game at a time. Where the file states a result, the game carries that one, so that it
/// can be verified.
class ImportedGames {
 public:
  /// Reads the file through once, since run() lists all of its players.
  ImportedGames(const FileFormat& format, const std::filesystem::path& path, const Fields& given);

  const Run& run() const { return run_; }
  std::optional<GameResult> next();
  /// Of the last game given.
  const std::string& place() const { return place_; }

 private:
  std::vector<int> seat_players(const ForeignGame& game);

  Run run_;
  /// By name, and by how many earlier seats of a game have that name too.
  std::map<std::pair<std::string, int>, int> bots_;
  GameStream stream_;
  std::string place_;
  std::int64_t given_ = 0;
};

/// The text of a file of one game, whose moves the rules must accept. Throws an InputError if the
/// format is for another game.
std::string export_game(const FileFormat& format, const Run& run, const GameResult& game);

}  // namespace vmakni
