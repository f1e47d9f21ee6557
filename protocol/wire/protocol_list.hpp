#pragma once
// The one list of protocols. A row is one way to play: a protocol, and the games that one dialect
// (the judge's side) and one loop (the bot's side) play in it.
//
// It is a macro because this folder may not depend on the judge or the bot. Each of them expands
// the rows into declarations and a table of its own functions.

#include <string>
#include <string_view>
#include <vector>

#include "protocol/fields.hpp"

// ROW(name, games, untold, needs, dialect, loop, file of the loop in bot/loops/); see Protocol.
// clang-format off
#define VMAKNI_PROTOCOLS(ROW) \
  ROW("vmakni", "", "", "", make_line_dialect, run_line_protocol, "line_loop.cpp") \
  ROW("gomocup", "gomoku", "", "", make_gomocup_dialect, run_gomocup, "gomocup_loop.cpp") \
  ROW("uci", "chess", "", "", make_uci_dialect, run_uci, "uci_loop.cpp") \
  ROW("botzone", "gomoku", "rule", "", make_botzone_gomoku_dialect, run_botzone_gomoku, "botzone_gomoku.cpp") \
  ROW("botzone", "doudizhu", "", "rules=botzone", make_botzone_doudizhu_dialect, run_botzone_doudizhu, "botzone_doudizhu.cpp")
// clang-format on

namespace vmakni {

/// Our line protocol. In front of a bot's name it is written as kOwnPrefix.
constexpr const char* kOwnProtocol = "vmakni";
constexpr const char* kOwnPrefix = "cmd";

struct Protocol {
  std::string name;
  std::vector<std::string> games;  // Empty if it suits every game.
  /// The setup keys that its messages do not carry, so that a bot must be told them at its start.
  std::vector<std::string> untold;
  Fields needs;           // What the setup must say for a game to be played in it.
  std::string loop;       // The function that a submission calls,
  std::string loop_file;  // and the file that defines it, from the root of the project.
  int row = 0;            // Its place in VMAKNI_PROTOCOLS.

  /// As in uci:CMD.
  std::string prefix() const { return name == kOwnProtocol ? kOwnPrefix : name; }
  bool suits(std::string_view game) const;
};

const std::vector<Protocol>& protocols();
/// Each name once, in the order of the list.
std::vector<std::string> protocol_names();

/// `name` may also be a prefix. `game` may be empty where the protocol has only one row. Throws an
/// InputError that lists the protocols, or the games that this one suits.
const Protocol& find_protocol(std::string_view name, std::string_view game);

/// Such as "uci" for the bot uci:CMD; empty if it has no such prefix.
std::string protocol_prefix(std::string_view bot);

}  // namespace vmakni
