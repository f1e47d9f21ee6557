// Contests change their limits: this table is the one place that knows them. The manual
// (docs/submitting.md) gives their sources.

#include "judge/check/platforms.hpp"

#include "protocol/text.hpp"

namespace vmakni {

const std::vector<Platform>& platforms() {
  static const std::vector<Platform> kPlatforms = {
      // CodinGame's size and compiler, with the defaults of `match`.
      {.name = "vmakni",
       .protocol = "cmd",
       .games = {},
       .most_characters = 100'000,
       .gcc_version = 11,
       .flags = "-std=gnu++20 -O0 -lm -lpthread -ldl",
       .start_ms = 10'000,
       .first_move_ms = 100,
       .move_ms = 100,
       .memory_mb = 1024},
      // Each of its games sets its own times; these are the defaults of its SDK.
      {.name = "codingame",
       .protocol = "cmd",
       .games = {},
       .most_characters = 100'000,
       .gcc_version = 11,
       .flags = "-std=gnu++20 -O0 -lm -lpthread -ldl",
       .start_ms = 1000,
       .first_move_ms = 1000,
       .move_ms = 50,
       .memory_mb = 768},
      {.name = "botzone",
       .protocol = "botzone",
       .games = {"gomoku", "doudizhu"},
       .gcc_version = 7,
       .flags = "-std=c++1z -O2 -D_BOTZONE_ONLINE -lpthread",
       .start_ms = 2000,
       .first_move_ms = 2000,
       .move_ms = 1000,
       .memory_mb = 256},
      // The fastest league allows 5 s a move. An engine is told its time, so a shorter one tests
      // the same, and sooner.
      {.name = "gomocup",
       .protocol = "gomocup",
       .games = {"gomoku"},
       .most_program_mb = 8,
       .flags = "-std=c++17 -O2 -lpthread",
       .start_ms = 5000,
       .first_move_ms = 500,
       .move_ms = 500,
       .memory_mb = 350},
  };
  return kPlatforms;
}

const Platform& find_platform(const std::string& name) {
  std::vector<std::string> names;
  for (const Platform& platform : platforms()) names.push_back(platform.name);
  return platforms()[parse_choice(name, names, "platform")];
}

}  // namespace vmakni
