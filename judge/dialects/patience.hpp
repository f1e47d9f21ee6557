#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "judge/dialects/dialect.hpp"

namespace vmakni {

/// One wait off the clock for several lines. A bot cannot make it longer by printing more.
class Patience {
 public:
  explicit Patience(double ms) : ms_(ms) {}

  /// As Channel::receive_optional(), with the time that is left.
  std::optional<std::string_view> receive(Channel& channel) {
    // Lines that came in time may still be unread, if the judge itself was held up.
    constexpr int kMostLateLines = 1000;
    const std::chrono::duration<double, std::milli> used =
        std::chrono::steady_clock::now() - start_;
    if (used.count() >= ms_ && ++late_lines_ > kMostLateLines) return std::nullopt;
    return channel.receive_optional(used.count() < ms_ ? ms_ - used.count() : 0);
  }

 private:
  double ms_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  int late_lines_ = 0;
};

}  // namespace vmakni
