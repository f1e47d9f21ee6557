#include "bot/loops/foreign_loop.hpp"

#include <iostream>

#include "bot/loops/botzone_doudizhu.hpp"
#include "bot/loops/botzone_gomoku.hpp"
#include "bot/loops/gomocup_loop.hpp"
#include "bot/loops/uci_loop.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {

void run_foreign_protocol(const std::vector<Roster>& rosters, const std::string& protocol,
                          const std::string& game, const std::string& spec, const Fields& setup) {
  const int choice = parse_choice(protocol, {"gomocup", "uci", "botzone"}, "protocol");
  const bool botzone = choice == 2;
  if (!setup.empty() && !(botzone && game == "gomoku")) {
    throw InputError("only --protocol botzone --game gomoku takes a setup; others are told theirs");
  }
  if (botzone) {
    if (game == "gomoku") return run_botzone_gomoku(rosters, spec, std::cin, std::cout, setup);
    if (game == "doudizhu") return run_botzone_doudizhu(rosters, spec, std::cin, std::cout);
    throw InputError("--protocol botzone needs --game gomoku or --game doudizhu");
  }
  const std::string only_game = choice == 0 ? "gomoku" : "chess";
  if (!game.empty() && game != only_game) {
    throw InputError("--protocol " + protocol + " is for " + only_game + ", not " + game);
  }
  (choice == 0 ? run_gomocup : run_uci)(rosters, spec, std::cin, std::cout);
}

}  // namespace vmakni
