#pragma once
// The one place where the judge cuts bytes into lines: a file's, a bot's, or those of requests.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vmakni {

/// Takes bytes however they arrive, and never needs more than a line's own to give it out. LF,
/// CRLF and CR each end a line. Any line may start with a byte-order mark, as in joined files.
class LineBuffer {
 public:
  explicit LineBuffer(std::size_t longest_line = 1 << 20) : longest_line_(longest_line) {}

  void append(std::string_view bytes);
  /// No more bytes will come, so the last line needs no line end.
  void close() { closed_ = true; }
  /// Appends what one read() gives, or closes at the end of the input. False on an error.
  bool fill_from(int fd);
  bool closed() const { return closed_; }

  /// The next whole line that is not blank, trimmed. Valid until more bytes are appended.
  std::optional<std::string_view> take_line();
  /// Likewise, but as it came, and blank lines too.
  std::optional<std::string_view> take_raw_line();

  std::size_t longest_line() const { return longest_line_; }
  /// Whether take_line() has stopped at a line that is past the limit.
  bool overflowed() const { return overflowed_; }
  /// Lets take_line() go on after that line, which is dropped as it arrives.
  void skip_long_line();
  /// What has not been taken.
  std::string_view rest() const { return std::string_view(text_).substr(taken_); }

  // Of the last line given, or of the one that overflowed.
  /// Counted from 1, with the blank lines.
  std::uint64_t number() const { return lines_ended_ + overflowed_; }
  /// The byte at which it starts.
  std::uint64_t offset() const { return line_offset_; }
  /// Whether it had a line end.
  bool terminated() const { return terminated_; }

 private:
  std::size_t find_line_end();

  std::size_t longest_line_;
  std::string text_;
  std::size_t taken_ = 0;
  std::size_t searched_ = 0;  // No line ends between taken_ and here.
  std::uint64_t erased_ = 0;  // Bytes that came before text_.
  std::uint64_t lines_ended_ = 0;
  std::uint64_t line_offset_ = 0;
  bool after_cr_ = false;
  bool terminated_ = false;
  bool overflowed_ = false;
  bool skipping_ = false;
  bool closed_ = false;
};

}  // namespace vmakni
