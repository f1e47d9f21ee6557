#pragma once

#include <memory>
#include <string>

#include "protocol/error.hpp"
#include "protocol/games/position.hpp"
#include "protocol/text.hpp"

namespace vmakni::test {

/// The game after some moves, as the judge sees it.
inline std::unique_ptr<Game> game_after(const std::string& name, const Fields& setup,
                                        const std::string& moves = "") {
  auto game = first_position({name, setup, {}});
  play_moves(*game, words(moves));
  return game;
}

/// Why the setup or one of the moves is refused; empty if none is.
inline std::string refusal_of(const std::string& name, const Fields& setup,
                              const std::string& moves = "") {
  try {
    game_after(name, setup, moves);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace vmakni::test
