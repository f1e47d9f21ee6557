#pragma once
// A folder as a bot: copied into the cache and built there, once for each content.

#include <filesystem>
#include <string>

#include "judge/bots/bot_name.hpp"

namespace vmakni {

struct BuiltFolder {
  std::filesystem::path copy;
  std::string hash;  // Of the files before the build.
  Paths sources;     // The originals. A tracked file that was deleted is among them too.
};

BuiltFolder build_folder(const BotFiles& files);

}  // namespace vmakni
