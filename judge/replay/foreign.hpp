#pragma once
// Other judges' files, turned into our runs and games, and back.

#include <string>
#include <string_view>
#include <vector>

#include "judge/match/result.hpp"
#include "judge/match/run.hpp"

namespace vmakni {

// Reasons for a game that stops where our rules go on: with a result from its judge, and without.
constexpr const char* kAdjudicated = "adjudicated";
constexpr const char* kUnfinished = "unfinished";

/// Where the file states a result, the games carry that one, so that it can be verified.
struct Imported {
  Run run;
  std::vector<GameResult> games;
};

/// Gomocup puts the result in the `path`. `setup` may name the rule.
Imported import_psq(std::string_view text, const std::string& path, const Fields& setup);
Imported import_botzone(std::string_view text);

std::string export_psq(const Run& run, const GameResult& game);

}  // namespace vmakni
