#pragma once

#include <cstdint>

namespace vmakni::uci {

/// The `value` that a record gives to a mate in `moves`, which are 0 or less for the side that
/// loses.
constexpr std::int64_t mate_value(std::int64_t moves) {
  constexpr int kMateValue = 30000;
  return (moves > 0 ? kMateValue : -kMateValue) - moves;
}

}  // namespace vmakni::uci
