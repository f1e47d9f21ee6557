#include "bot/loa/strong.hpp"

#include "bot/loa/rules.hpp"
#include "bot/search/selective/player.hpp"

namespace vmakni::loa {

PlayerType strong_player() {
  constexpr int kTableBits = 20;
  return {"strong", "selective search with a trained evaluation",
          search::selective_settings(kTableBits), [](const Settings& settings) {
            return std::make_unique<search::SelectivePlayer<Rules>>(settings);
          }};
}

}  // namespace vmakni::loa
