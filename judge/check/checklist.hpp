#pragma once

#include <fmt/format.h>

#include <string_view>

#include "judge/system/console.hpp"
#include "protocol/text.hpp"

namespace vmakni {

/// Prints each finding as it is made. Callers make others' text printable.
class Checklist {
 public:
  void pass(std::string_view topic, std::string_view text) const { print("ok", topic, text, ""); }
  void skip(std::string_view topic, std::string_view text) const { print("-", topic, text, ""); }
  void warn(std::string_view topic, std::string_view text, std::string_view remedy) const {
    print("warn", topic, text, remedy);
  }
  void fail(std::string_view topic, std::string_view text, std::string_view remedy) {
    ++failures_;
    print("FAIL", topic, text, remedy);
  }

  int failures() const { return failures_; }

 private:
  static void print(std::string_view mark, std::string_view topic, std::string_view text,
                    std::string_view remedy) {
    std::string lines(text);
    if (!remedy.empty()) lines += fmt::format("\nWhat to change: {}", remedy);
    const std::string indent = fmt::format("\n{:18}", "");
    print_result(fmt::format("  {:<4}  {:<9} {}\n", mark, topic, join(split(lines, '\n'), indent)));
  }

  int failures_ = 0;
};

}  // namespace vmakni
