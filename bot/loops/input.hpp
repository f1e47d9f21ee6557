#pragma once

#include <iostream>

#if __has_include(<poll.h>)
#include <poll.h>
#endif

namespace vmakni {

/// Whether reading from `in` would not block, after waiting at most `wait_ms`: there is text, or
/// the input has ended.
inline bool input_ready(std::istream& in, [[maybe_unused]] int wait_ms = 0) {
  if (in.rdbuf()->in_avail() != 0) return true;
#if __has_include(<poll.h>)
  pollfd standard_input = {0, POLLIN, 0};
  return &in != &std::cin || poll(&standard_input, 1, wait_ms) > 0;
#else
  return &in != &std::cin;
#endif
}

}  // namespace vmakni
