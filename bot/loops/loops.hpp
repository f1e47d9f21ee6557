#pragma once
// The bot's side of each protocol. Each loop is in a file of its own, which does not include this
// one, so that a submission carries only the loop that it uses.

#include <iosfwd>
#include <string>
#include <vector>

#include "bot/driver/player.hpp"
#include "protocol/wire/protocol_list.hpp"

namespace vmakni {

// A loop has the player `spec` play until the other side ends the session or the input ends.
// `setup` has only the protocol's untold keys.
#define VMAKNI_DECLARE_LOOP(name, games, untold, needs, dialect, loop, file)               \
  void loop(const std::vector<Roster>& rosters, const std::string& spec, std::istream& in, \
            std::ostream& out, const Fields& setup = {});
VMAKNI_PROTOCOLS(VMAKNI_DECLARE_LOOP)
#undef VMAKNI_DECLARE_LOOP

/// Runs the protocol's loop on stdin and stdout.
void run_protocol(const Protocol& protocol, const std::vector<Roster>& rosters,
                  const std::string& spec, const Fields& setup);

}  // namespace vmakni
