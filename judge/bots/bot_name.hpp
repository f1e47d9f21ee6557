#pragma once
// The forms in which a bot is named (docs/bots.md).

#include <filesystem>
#include <optional>
#include <string>

#include "judge/bots/config/bot_config.hpp"
#include "judge/bots/git.hpp"

namespace vmakni {

struct BotName {
  enum class Kind { kHuman, kSource, kFolder, kPlayer, kCommand };

  Kind kind = Kind::kCommand;
  std::string protocol;  // Empty without a prefix.
  std::string text;      // The path, the player with its settings, or the command.
  std::optional<std::string> revision;
};

/// Without `has_players`, a bare word is a program on the PATH. Paths are relative to `base`.
BotName parse_bot_name(const std::string& spec, bool has_players,
                       const std::filesystem::path& base = {});

/// A source file or a folder, at its revision.
struct BotFiles {
  std::filesystem::path path;  // Full; within the checkout if there is one.
  std::optional<Checkout> checkout;
  /// Only for a folder.
  std::filesystem::path config_file;
  BotConfig config;
};

BotFiles locate_bot(const BotName& name);

}  // namespace vmakni
