#pragma once
// vmakni.toml, which makes a folder a bot.

#include <filesystem>
#include <string>
#include <vector>

namespace vmakni {

constexpr const char* kBotConfigName = "vmakni.toml";

/// Has `run` or `source`, or both.
struct BotConfig {
  std::string build;
  std::string run;
  std::string source;
  std::vector<std::string> include;
};

/// Errors name the file as `shown`, and the line.
BotConfig read_bot_config(const std::filesystem::path& file, const std::string& shown);

}  // namespace vmakni
