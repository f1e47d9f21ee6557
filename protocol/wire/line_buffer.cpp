#include "protocol/wire/line_buffer.hpp"

#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <utility>

#include "protocol/text.hpp"

namespace vmakni {

void LineBuffer::append(std::string_view bytes) {
  text_.erase(0, taken_);
  erased_ += taken_;
  searched_ -= std::exchange(taken_, 0);
  text_ += bytes;
}

bool LineBuffer::fill_from(int fd) {
  char block[1 << 16];
  const ssize_t count = read(fd, block, sizeof block);
  if (count < 0) return errno == EINTR;
  if (count == 0) close();
  append({block, static_cast<std::size_t>(count)});
  return true;
}

/// The size of the text if there is none.
std::size_t LineBuffer::find_line_end() {
  if (taken_ < text_.size() && std::exchange(after_cr_, false) && text_[taken_] == '\n') {
    searched_ = ++taken_;
  }
  const std::string_view text = text_;
  const std::size_t line_feed = std::min(text.find('\n', searched_), text.size());
  return searched_ = std::min(text.substr(0, line_feed).find('\r', searched_), line_feed);
}

std::optional<std::string_view> LineBuffer::take_line() {
  while (const auto raw = take_raw_line()) {
    if (const std::string_view line = trim(without_bom(*raw)); !line.empty()) return line;
  }
  return std::nullopt;
}

std::optional<std::string_view> LineBuffer::take_raw_line() {
  while (!overflowed_) {
    const std::size_t end = find_line_end();
    const bool terminated = end < text_.size();
    if (skipping_) taken_ = end;
    overflowed_ = end - taken_ > longest_line_;
    if (overflowed_ || (!terminated && (!closed_ || end == taken_))) break;

    const std::string_view line = rest().substr(0, end - taken_);
    line_offset_ = erased_ + taken_;
    terminated_ = terminated;
    after_cr_ = terminated && text_[end] == '\r';
    searched_ = taken_ = end + terminated;
    ++lines_ended_;
    if (!std::exchange(skipping_, false)) return line;
  }
  return std::nullopt;
}

void LineBuffer::skip_long_line() {
  assert(overflowed_);
  overflowed_ = false;
  skipping_ = true;
}

}  // namespace vmakni
