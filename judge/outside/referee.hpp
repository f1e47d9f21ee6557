#pragma once
// Games that we have no rules for, under somebody else's referee (docs/other-contests.md).

#include <string>
#include <vector>

#include "judge/bots/program.hpp"
#include "judge/match/run.hpp"
#include "judge/process/tool.hpp"

namespace vmakni {

struct OutsideReferee {
  /// Checks the options in `run.referee` (referee, seed-flag, seats, referee-time), and adds the
  /// referee's hash to them.
  OutsideReferee(Run& run, int bots_a_game);

  /// cg-brutaltester's kind starts and times the bots itself; Botzone's leaves that to us.
  bool runs_bots() const { return program.protocol != "botzone"; }
  /// Its output. A referee that hangs or dies is a JudgeError, so that no bot is blamed.
  std::string call(const std::vector<std::string>& arguments, std::string_view input) const;
  [[noreturn]] void blame(const std::string& what) const;

  std::string name;
  Program program;
  int seats;
  int limit_ms;
  enum class SeedFlag { kData, kSeed, kNone } seed_flag;
};

}  // namespace vmakni
