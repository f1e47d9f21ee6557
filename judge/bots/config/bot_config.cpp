#include "judge/bots/config/bot_config.hpp"

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "judge/system/file.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

std::string text_of(const toml::node& value, const std::string& key) {
  const auto* text = value.as_string();
  if (!text || trim(text->get()).empty()) {
    throw InputError(key + " must be some text in quotes, as in " + key + " = \"...\"");
  }
  return std::string(trim(text->get()));
}

void read_entry(const std::string& name, const toml::node& value, BotConfig& config) {
  const std::vector<std::string> keys = {"build", "run", "source", "include"};
  const std::string& key = keys[parse_choice(name, keys, "key")];
  if (key == "build") {
    config.build = text_of(value, key);
  } else if (key == "run") {
    config.run = text_of(value, key);
  } else if (key == "source") {
    config.source = text_of(value, key);
  } else if (const auto* folders = value.as_array()) {
    for (const toml::node& folder : *folders) config.include.push_back(text_of(folder, key));
  } else {
    config.include = {text_of(value, key)};
  }
}

}  // namespace

BotConfig read_bot_config(const std::filesystem::path& file, const std::string& shown) {
  constexpr std::size_t kLongestFile = 64 << 10;
  const auto place = [&](const toml::source_region& region) {
    return printable(shown) + ":" + std::to_string(region.begin.line);
  };
  toml::table table;
  try {
    table = toml::parse(read_file(file, kLongestFile));
  } catch (const toml::parse_error& error) {
    throw InputError(place(error.source()) + ": " + printable(error.description()) +
                     "; the file is UTF-8, with lines such as run = \"./bot\"");
  }
  BotConfig config;
  for (const auto& entry : table) {
    in_context(place(entry.first.source()),
               [&] { read_entry(std::string(entry.first.str()), entry.second, config); });
  }
  if (config.run.empty() && config.source.empty()) {
    throw InputError(printable(shown) +
                     R"( needs a line run = "./bot", or source = "main.cpp", or both)");
  }
  return config;
}

}  // namespace vmakni
