#pragma once

#include <iostream>

#include "bot/driver/player.hpp"

namespace vmakni {

/// The main() of a submission: a roster, often of one player, under one protocol's loop.
template <class Loop>
int run_submission(const Roster& roster, const char* spec, Loop loop, const Fields& setup) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  try {
    loop({roster}, spec, std::cin, std::cout, setup);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}

}  // namespace vmakni
