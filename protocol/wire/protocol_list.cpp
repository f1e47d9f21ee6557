#include "protocol/wire/protocol_list.hpp"

#include <algorithm>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {

bool Protocol::suits(std::string_view game) const {
  return games.empty() || std::count(games.begin(), games.end(), game) > 0;
}

const std::vector<Protocol>& protocols() {
  static const std::vector<Protocol> kProtocols = [] {
    std::vector<Protocol> rows;
#define VMAKNI_ADD_PROTOCOL(name, games, untold, needs, dialect, loop, file)      \
  rows.push_back({name, words(games), words(untold), Fields::parse(needs), #loop, \
                  "bot/loops/" file, static_cast<int>(rows.size())});
    VMAKNI_PROTOCOLS(VMAKNI_ADD_PROTOCOL)
#undef VMAKNI_ADD_PROTOCOL
    return rows;
  }();
  return kProtocols;
}

std::vector<std::string> protocol_names() {
  std::vector<std::string> names;
  for (const Protocol& protocol : protocols()) {
    if (!std::count(names.begin(), names.end(), protocol.name)) names.push_back(protocol.name);
  }
  return names;
}

const Protocol& find_protocol(std::string_view name, std::string_view game) {
  const auto names = protocol_names();
  const std::string& wanted =
      names[parse_choice(lower(name) == kOwnPrefix ? kOwnProtocol : name, names, "protocol")];
  std::vector<const Protocol*> rows;
  std::vector<std::string> games;
  for (const Protocol& protocol : protocols()) {
    if (protocol.name != wanted) continue;
    if (protocol.suits(game)) return protocol;
    rows.push_back(&protocol);
    games.insert(games.end(), protocol.games.begin(), protocol.games.end());
  }
  if (!game.empty()) {
    throw InputError("a " + wanted + " bot plays " + join(games, " or ") + ", not " +
                     printable(game));
  }
  if (rows.size() > 1) throw InputError(wanted + " needs --game " + join(games, " or --game "));
  return *rows.front();
}

std::string protocol_prefix(std::string_view bot) {
  const std::size_t colon = bot.find(':');
  if (colon == std::string_view::npos) return "";
  const std::string start = lower(bot.substr(0, colon));
  const auto matches = [&](const Protocol& protocol) { return protocol.prefix() == start; };
  return std::any_of(protocols().begin(), protocols().end(), matches) ? start : "";
}

}  // namespace vmakni
