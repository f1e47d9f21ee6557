#pragma once

#include <deque>
#include <string>
#include <vector>

#include "bot/loops/input.hpp"

namespace vmakni {

/// A manager's lines. Those that come during a search wait for their turn.
class GomocupInput {
 public:
  explicit GomocupInput(std::istream& in) : in_(in) {}

  /// False at the end of input.
  bool next(std::string& line) {
    stopped_ = false;
    if (waiting_.empty()) return read_line(in_, line);
    line = waiting_.front();
    waiting_.pop_front();
    return true;
  }

  /// All lines up to DONE, so that a bad one does not turn the rest into commands.
  std::vector<std::string> block() {
    constexpr std::size_t kMostLines = 1000;  // More than any board has points.
    std::vector<std::string> lines;
    for (std::string line; next(line);) {
      if (upper(line) == "DONE") return lines;
      if (!line.empty() && lines.size() < kMostLines) lines.push_back(line);
    }
    throw InputError("the input ended before DONE");
  }

  /// Whether YXSTOP has come since the last command, or END if `end_stops`. A search calls this
  /// often.
  bool wants_stop(bool end_stops) {
    constexpr int kCallsPerLook = 32;
    constexpr std::size_t kMostWaiting = 10000;
    if (++calls_ % kCallsPerLook != 0) return stopped_;
    std::string line;
    while (!stopped_ && in_ && waiting_.size() < kMostWaiting && input_ready(in_) &&
           read_line(in_, line)) {
      stopped_ = upper(line) == "YXSTOP" || (end_stops && upper(line) == "END");
      waiting_.push_back(line);
    }
    return stopped_;
  }

 private:
  std::istream& in_;
  std::deque<std::string> waiting_;
  unsigned calls_ = 0;
  bool stopped_ = false;
};

}  // namespace vmakni
