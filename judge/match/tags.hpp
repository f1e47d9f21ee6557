#pragma once
// The values that bots tag on stderr, in the notation of psyleague and cgarena.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/match/result.hpp"

namespace vmakni {

/// A line such as "[PDATA][12] depth = 7".
struct Tag {
  enum class Scope { kGame, kPlayer, kPlayerSum } scope;
  int owner;
  std::optional<std::int64_t> turn;
  std::string name;
  std::string value;
};

/// Adds the game's tags to `tags`. `owners` says for each seat whose they are. A tag that comes
/// again replaces its value, or adds to it if it is a sum.
std::vector<Tag> tags_of(const GameResult& game, const std::vector<int>& owners,
                         std::vector<Tag> tags = {});

}  // namespace vmakni
