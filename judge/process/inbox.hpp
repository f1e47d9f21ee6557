#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "protocol/text.hpp"

namespace vmakni {

/// Cuts a bot's output into lines, however it arrives. LF, CRLF and CR each end a line. A
/// byte-order mark at the start is dropped.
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
      auto line = std::string_view(text_).substr(taken_, searched_ - taken_);
      if (std::exchange(at_start_, false) && line.starts_with(kBom))
        line.remove_prefix(kBom.size());
      line = trim(line);
      taken_ = searched_ + 1;
      if (line.empty()) continue;
      searched_ = taken_;
      return line;
    }
    return std::nullopt;
  }

  /// Whether take_line() has met a line that is past the limit.
  bool overflowed() const { return searched_ - taken_ > kLongestLine; }
  /// What has not been taken.
  std::string_view rest() const { return std::string_view(text_).substr(taken_); }

 private:
  static constexpr std::string_view kBom = "\xef\xbb\xbf";

  std::string text_;
  std::size_t taken_ = 0;
  std::size_t searched_ = 0;
  bool at_start_ = true;
};

}  // namespace vmakni
