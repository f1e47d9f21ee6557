#pragma once
// From the way a user names a bot (docs/judge.md) to a program that can be started.

#include <filesystem>
#include <string>
#include <vector>

#include "judge/process/child.hpp"

namespace vmakni {

struct Program {
  std::string protocol = "cmd";  // Or gomocup, uci, botzone; or human, which has no words.
  std::vector<std::string> words;
  /// The same for the same code on any machine, and different once the code is changed.
  std::string hash;
  /// What it must be able to read in a sandbox.
  std::vector<std::filesystem::path> own_files;
};

/// Builds the program first if it has to. Any failure is an InputError that names the bot.
Program resolve_program(const std::string& spec, const std::string& game);

/// Likewise for a name that cannot be a built-in player: a referee, or a bot of its game.
Program resolve_command(const std::string& spec);

/// Where the running judge is, with links followed.
std::filesystem::path judge_folder();
/// The vmakni-bot that belongs to this judge.
std::filesystem::path built_in_bot();
/// The path itself; or, if it starts with samples/ and is not there, the sample that came with us.
std::filesystem::path path_or_sample(const std::string& path);

}  // namespace vmakni
