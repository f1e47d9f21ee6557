#pragma once

#include <iostream>

#include "bot/driver/player.hpp"

namespace vmakni {

/// The main() of a submission: one player under one protocol's loop.
template <class Loop>
int run_submission(const char* game, PlayerType player, const char* spec, Loop loop,
                   const Fields& setup = {}) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  try {
    loop({Roster{game, {std::move(player)}, {}}}, spec, std::cin, std::cout, setup);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}

}  // namespace vmakni
