#pragma once

#include <iostream>
#include <limits>
#include <string>

#if __has_include(<poll.h>)
#include <poll.h>
#elif defined(_WIN32)
// Declared here because the macros of <windows.h> would reach the whole of a one-file submission.
extern "C" __declspec(dllimport) void* __stdcall GetStdHandle(unsigned long);
extern "C" __declspec(dllimport) int __stdcall PeekNamedPipe(void*, void*, unsigned long,
                                                             unsigned long*, unsigned long*,
                                                             unsigned long*);
#endif

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {

/// Reads one line, without a byte-order mark and surrounding white space; false at the end of
/// input. A line of more than 2 MB is an InputError. The next call then reads the line after it.
inline bool read_line(std::istream& in, std::string& line) {
  constexpr std::size_t kLongest = 2 << 20;
  line.clear();
  std::streambuf& source = *in.rdbuf();
  for (int letter = 0; (letter = source.sbumpc()) != '\n'; line += static_cast<char>(letter)) {
    if (letter == std::char_traits<char>::eof()) {
      in.setstate(line.empty() ? std::ios::failbit : std::ios::eofbit);
      break;
    }
    if (line.size() == kLongest) {
      in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      throw InputError("a line may have at most 2 MB");
    }
  }
  line = std::string(trim(without_bom(line)));
  return !in.fail();
}

/// Whether reading from `in` would not block, after waiting at most `wait_ms`: there is text, or
/// the input has ended.
inline bool input_ready(std::istream& in, [[maybe_unused]] int wait_ms = 0) {
  if (in.rdbuf()->in_avail() != 0) return true;
#if __has_include(<poll.h>)
  pollfd standard_input = {0, POLLIN, 0};
  return &in != &std::cin || poll(&standard_input, 1, wait_ms) > 0;
#elif defined(_WIN32)
  constexpr unsigned long kStandardInput = -10;
  unsigned long waiting = 0;
  PeekNamedPipe(GetStdHandle(kStandardInput), nullptr, 0, nullptr, &waiting, nullptr);
  return &in != &std::cin || waiting > 0;
#else
  return &in != &std::cin;
#endif
}

}  // namespace vmakni
