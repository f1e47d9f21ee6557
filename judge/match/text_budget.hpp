#pragma once
// The limits of a transcript (docs/other-contests.md), whatever a bot or a referee writes.

#include <algorithm>
#include <string>
#include <string_view>

namespace vmakni {

// For one seat in one game.
constexpr std::size_t kInputBytes = 2'000'000;
constexpr std::size_t kAnswerBytes = 500'000;
constexpr std::size_t kStderrBytes = 100'000;
// For one move.
constexpr std::size_t kLongestAnswer = 10'000;
// For one game.
constexpr std::size_t kViewBytes = 1'000'000;
constexpr std::size_t kMostOutsideMoves = 20'000;

/// Keeps text until a number of bytes is used up.
class TextBudget {
 public:
  explicit TextBudget(std::size_t bytes) : left_(bytes) {}

  /// The start of `text`, of at most `longest` bytes.
  std::string_view take(std::string_view text, std::size_t longest = std::string_view::npos) {
    constexpr std::size_t kEscapedBytes = 6;  // What a control character takes in a record.
    std::size_t length = 0;
    for (; length < std::min(text.size(), longest) && left_ > 0; ++length) {
      const auto byte = static_cast<unsigned char>(text[length]);
      left_ -= std::min(left_, byte < ' ' && byte != '\n' ? kEscapedBytes : 1);
    }
    cut_ = cut_ || length < text.size();
    return text.substr(0, length);
  }
  /// Whether any text was left out.
  bool cut() const { return cut_; }

 private:
  std::size_t left_;
  bool cut_ = false;
};

inline void append_within(std::string& kept, std::string_view text, std::size_t last_bytes) {
  kept += text.substr(text.size() - std::min(text.size(), last_bytes));
  kept.erase(0, kept.size() - std::min(kept.size(), last_bytes));
}

}  // namespace vmakni
