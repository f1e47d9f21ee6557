#include "bot/doudizhu/roster.hpp"

#include "bot/doudizhu/classic.hpp"
#include "bot/doudizhu/random.hpp"
#include "bot/doudizhu/rlcard.hpp"
#include "bot/doudizhu/strong.hpp"
#include "protocol/games/doudizhu/table.hpp"

namespace vmakni::doudizhu {

Roster roster() {
  const Fields deal = {{"hands", "3345567899TJQKA22,34467788TTJJQKA2B,3455668TJQQKKAA2R"},
                       {"extra", "799"}};
  // With no move dropped from the race, the whole budget is spent.
  const std::string player = "strong:x-confidence=100";
  return {kName,
          {random_player(), classic_player(), rlcard_player(), strong_player()},
          {{player, deal, "", 200000}, {player, deal, "33 44 QQ 22 pass pass 5", 200000}}};
}

}  // namespace vmakni::doudizhu
