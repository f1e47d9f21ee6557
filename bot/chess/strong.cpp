#include "bot/chess/strong.hpp"

#include "bot/chess/rules.hpp"
#include "bot/search/selective/player.hpp"

namespace vmakni::chess {

PlayerType strong_player() {
  constexpr int kTableBits = 20;
  return {"strong", "selective search with a trained evaluation",
          search::selective_settings(kTableBits), [](const Settings& settings) {
            return std::make_unique<search::SelectivePlayer<Rules>>(settings);
          }};
}

}  // namespace vmakni::chess
