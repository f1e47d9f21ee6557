#include "protocol/wire/line_buffer.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace vmakni {
namespace {

using testing::ElementsAre;

/// Each line as "number@offset text", after the bytes came in pieces of that size.
std::vector<std::string> lines_of(const std::string& text, std::size_t piece) {
  LineBuffer buffer(12);
  std::vector<std::string> lines;
  for (std::size_t start = 0; !buffer.closed(); start += piece) {
    buffer.append(text.substr(start, piece));
    if (start + piece >= text.size()) buffer.close();
    for (auto line = buffer.take_line(); line || buffer.overflowed(); line = buffer.take_line()) {
      const std::string number = std::to_string(buffer.number());
      if (line) {
        lines.push_back(number + "@" + std::to_string(buffer.offset()) + " " + std::string(*line) +
                        (buffer.terminated() ? "" : "..."));
      } else {
        lines.push_back(number + " too long");
        buffer.skip_long_line();
      }
    }
  }
  return lines;
}

TEST(LineBuffer, GivesTheSameLinesHoweverTheBytesAreCut) {
  const std::string text = "\xef\xbb\xbfready\r\n\r\n  info a=1 \rmove 7\n\nunfinished";
  for (std::size_t piece = 1; piece <= text.size(); ++piece) {
    ASSERT_THAT(lines_of(text, piece),
                ElementsAre("1@0 ready", "3@12 info a=1", "4@24 move 7", "6@32 unfinished..."))
        << piece;
  }
}

TEST(LineBuffer, GoesOnAfterALineThatIsTooLong) {
  const std::string text = "123456789012\n" + std::string(30, 'x') + "\r\nnext\n1234567890123";
  for (std::size_t piece = 1; piece <= text.size(); ++piece) {
    ASSERT_THAT(lines_of(text, piece),
                ElementsAre("1@0 123456789012", "2 too long", "3@45 next", "4 too long"))
        << piece;
  }
}

TEST(LineBuffer, HoldsBackALineUntilItEnds) {
  LineBuffer buffer;
  buffer.append("move 1");
  EXPECT_EQ(buffer.take_line(), std::nullopt);
  buffer.append("2\r");
  EXPECT_EQ(buffer.take_line(), "move 12");
}

}  // namespace
}  // namespace vmakni
