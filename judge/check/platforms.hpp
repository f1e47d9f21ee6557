#pragma once

#include <string>
#include <vector>

namespace vmakni {

/// A contest's limits.
struct Platform {
  std::string name;
  std::string protocol;
  std::vector<std::string> games;  // Empty for every game.

  int most_characters = 0;  // Of the source file; 0 where no limit is known.
  int most_program_mb = 0;  // Likewise, where a program is submitted.
  int gcc_version = 0;      // 0 where entrants compile for themselves.
  std::string flags;

  int start_ms = 0;
  int first_move_ms = 0;
  int move_ms = 0;
  int memory_mb = 0;
};

const std::vector<Platform>& platforms();
/// Throws an InputError that lists the platforms.
const Platform& find_platform(const std::string& name);

}  // namespace vmakni
