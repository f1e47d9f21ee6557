#include "judge/dialects/foreign.hpp"

#include "judge/dialects/botzone_seat.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {

std::unique_ptr<Dialect> make_foreign_dialect(const std::string& protocol, const std::string& game,
                                              const Fields& options) {
  for (const auto& [key, value] : options) {
    // A line break would smuggle a command of its own to the engine.
    if ((key + value).find_first_of("\r\n") != std::string::npos) {
      throw InputError("option " + quote(key) + " must be on one line");
    }
  }
  const auto refusal = [&](const std::string& games) {
    return InputError("a " + protocol + ": bot plays " + games + ", not " + game);
  };
  switch (parse_choice(protocol, {"gomocup", "uci", "botzone"}, "protocol")) {
    case 0:
      if (game != "gomoku") throw refusal("gomoku");
      return make_gomocup_dialect(options);
    case 1:
      if (game != "chess") throw refusal("chess");
      return make_uci_dialect(options);
    default:
      if (game != "gomoku" && game != "doudizhu" && game != botzone::kOutsideGame)
        throw refusal("gomoku or doudizhu");
      return make_botzone_dialect(game, options);
  }
}

std::vector<std::string> preset_stones(const Fields& setup) {
  const std::string stones = setup.get("stones");
  return stones.empty() ? std::vector<std::string>{} : split(stones, ';');
}

}  // namespace vmakni
