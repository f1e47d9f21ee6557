#pragma once
// Asking Python about a bot, without running any of the bot.

#include <filesystem>
#include <string>

#include "judge/bots/languages.hpp"

namespace vmakni {

/// python3 on the PATH is often a version manager's script, which is slow, and cannot run in a
/// sandbox. This is the interpreter behind it, followed by the folders that hold its libraries.
Paths real_python(const std::string& name);

Imports python_imports(const std::string& interpreter, const std::filesystem::path& script);
/// For `python -m module`, started in `folder`. No files if the module is not the user's.
Imports python_module_imports(const std::string& interpreter, const std::string& module,
                              const std::filesystem::path& folder);

}  // namespace vmakni
