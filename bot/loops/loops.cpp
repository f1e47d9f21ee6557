#include "bot/loops/loops.hpp"

#include <iostream>

#include "protocol/error.hpp"

namespace vmakni {

void run_protocol(const Protocol& protocol, const std::vector<Roster>& rosters,
                  const std::string& spec, const Fields& setup) {
#define VMAKNI_NAME_LOOP(name, games, untold, needs, dialect, loop, file) loop,
  constexpr decltype(&run_line_protocol) kLoops[] = {VMAKNI_PROTOCOLS(VMAKNI_NAME_LOOP)};
#undef VMAKNI_NAME_LOOP
  if (!setup.empty() && protocol.untold.empty()) {
    throw InputError("--set is not needed: here the " + protocol.name +
                     " protocol tells the bot its setup");
  }
  setup.allow_only(protocol.untold);
  kLoops[protocol.row](rosters, spec, std::cin, std::cout, setup);
}

}  // namespace vmakni
