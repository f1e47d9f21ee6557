#include "judge/bots/bot_name.hpp"

#include <unistd.h>

#include <algorithm>

#include "judge/bots/languages.hpp"
#include "judge/system/console.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/protocol_list.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

/// ./bot.js may have a #! line that says how it is to run. Python's and C++'s have never counted.
bool is_own_command(const std::string& name, const fs::path& file) {
  return !has_ending(name, ".cpp .cc .cxx .py") && mentions(name, "/") &&
         access(file.c_str(), X_OK) == 0 && file_start(file, 2) == "#!";
}

/// The kind of `name` if it is a source file or a folder.
std::optional<BotName::Kind> kind_of_path(const std::string& name, const fs::path& base,
                                          bool has_revision) {
  const fs::path path = base / name;
  const bool is_path = mentions(name, "/") || name == "." || name == "..";
  if (name.empty()) return std::nullopt;
  if (is_folder(path) && (is_path || is_file(path / kBotConfigName))) {
    return BotName::Kind::kFolder;
  }
  // "python3 bot.py" is a command, but "my bots/a.py" is a file.
  if (mentions(name, " ") && !is_file(path)) return std::nullopt;
  if (language_of(name) && (has_revision || !is_own_command(name, path))) {
    return BotName::Kind::kSource;
  }
  // A folder that only the revision has.
  if (has_revision && is_path && !is_file(path)) return BotName::Kind::kFolder;
  return std::nullopt;
}

void read_folder_config(const BotName& name, BotFiles& files) {
  const fs::path today = fs::path(name.text) / kBotConfigName;
  std::string shown = today.lexically_normal();
  files.config_file = files.path / kBotConfigName;
  if (!is_file(files.config_file)) {
    if (!is_file(today)) {
      throw InputError(quote(name.text) + " is a folder with no " + kBotConfigName +
                       R"(; write one that has run = "./bot" or source = "main.cpp")");
    }
    say("revision " + quote(name.revision.value_or("")) + " has no " + printable(shown) +
        ", so today's is used");
    files.config_file = full_path(today);
  } else if (name.revision) {
    shown += "@" + *name.revision;
  }
  files.config = read_bot_config(files.config_file, shown);
}

}  // namespace

BotName parse_bot_name(const std::string& spec, bool has_players, const fs::path& base) {
  if (spec == "human") return {BotName::Kind::kHuman, "", spec, {}};
  BotName name = {BotName::Kind::kCommand, protocol_prefix(spec), "", {}};
  const std::string rest = spec.substr(name.protocol.empty() ? 0 : name.protocol.size() + 1);
  const bool may_be_player = has_players && name.protocol.empty();

  // A file's own name may have an @ in it.
  std::error_code ignored;
  for (std::size_t end = exists(base / rest, ignored) ? rest.size() : 0; end <= rest.size();
       ++end) {
    if (end < rest.size() && rest[end] != '@') continue;
    name.text = rest.substr(0, end);
    if (const auto kind = kind_of_path(name.text, base, end < rest.size())) {
      name.kind = *kind;
      if (end < rest.size()) name.revision = rest.substr(end + 1);
      return name;
    }
  }
  name.text = rest;
  const std::string player = rest.substr(0, rest.find('@'));
  if (!may_be_player || player.find_first_of("/ ") != std::string::npos) return name;

  name.kind = BotName::Kind::kPlayer;
  if (player != rest) {
    // Settings may stand on either side of the revision.
    const std::string after = rest.substr(player.size() + 1);
    const std::size_t colon = std::min(after.find(':'), after.size());
    name.text = player + after.substr(colon);
    name.revision = after.substr(0, colon);
  }
  return name;
}

BotFiles locate_bot(const BotName& name) {
  const bool is_source = name.kind == BotName::Kind::kSource;
  BotFiles files;
  if (name.revision) {
    const Checkout& checkout = files.checkout.emplace(check_out(name.text, *name.revision));
    files.path = checkout.place_of(name.text);
    if (!exists(files.path)) {
      throw InputError("revision " + quote(*name.revision) + " has no " +
                       (is_source ? "file " : "folder ") + quote(name.text));
    }
  } else {
    if (is_source && !is_file(path_or_sample(name.text))) {
      throw InputError(quote(name.text) + " does not exist");
    }
    files.path = full_path(path_or_sample(name.text));
  }
  if (!is_source) read_folder_config(name, files);
  return files;
}

}  // namespace vmakni
