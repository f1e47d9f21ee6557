#pragma once
// Running a program to its end: a compiler, git, an outside referee.

#include <optional>
#include <string>
#include <vector>

#include "judge/process/child.hpp"

namespace vmakni {

struct ToolResult {
  bool succeeded = false;
  std::string ending;  // Such as "exited with status 1".
  std::string output;
  std::string errors;
};

/// Looks a bare name up in PATH. An InputError if it is not a program that can be run.
std::filesystem::path find_program(const std::string& name);

/// Killed, with all that it started, after `limit_ms` or 64 MB of output. Uses find_program().
ToolResult run_tool(std::vector<std::string> words, std::string_view input = "",
                    double limit_ms = 3'600'000);

/// Likewise, with a folder, variables or a sandbox. Does not use find_program().
ToolResult run_launch(const Launch& launch, std::string_view input = "",
                      double limit_ms = 3'600'000);

/// Splits as a shell would, with quotes and backslashes, but expands and runs nothing.
std::vector<std::string> split_command(std::string_view command);
/// The reverse, for a command that the user can paste.
std::string join_command(const std::vector<std::string>& words);

}  // namespace vmakni
