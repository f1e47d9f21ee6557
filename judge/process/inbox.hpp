#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/text.hpp"

namespace vmakni {

/// Cuts a bot's output into lines, however it arrives. LF, CRLF and CR each end a line.
class Inbox {
 public:
  static constexpr std::size_t kLongestLine = 1 << 20;

  void append(std::string_view bytes) {
    text_.erase(0, taken_);
    searched_ -= taken_;
    taken_ = 0;
    text_ += bytes;
  }

  /// The next whole line that is not blank, trimmed. Valid until append().
  std::optional<std::string_view> take_line() {
    for (; searched_ < text_.size() && !overflowed(); ++searched_) {
      if (text_[searched_] != '\n' && text_[searched_] != '\r') continue;
      const auto line = trim(std::string_view(text_).substr(taken_, searched_ - taken_));
      taken_ = searched_ + 1;
      if (!line.empty()) return ++searched_, line;
    }
    return std::nullopt;
  }

  /// Whether take_line() has met a line that is past the limit.
  bool overflowed() const { return searched_ - taken_ > kLongestLine; }
  /// What has not been taken.
  std::string_view rest() const { return std::string_view(text_).substr(taken_); }

 private:
  std::string text_;
  std::size_t taken_ = 0;
  std::size_t searched_ = 0;
};

}  // namespace vmakni
