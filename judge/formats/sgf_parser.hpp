#pragma once
// The syntax of SGF, whatever the game.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/system/file.hpp"

namespace vmakni {

struct SgfNode {
  std::map<std::string, std::vector<std::string>> properties;
  std::string place;  // "file:line"

  /// The first value, trimmed; empty if there is none.
  std::string value(const std::string& name) const;
};

class SgfParser {
 public:
  explicit SgfParser(const std::filesystem::path& path);

  /// The nodes of the next game's main line; none at the end of the file. Text between games is
  /// skipped, as the standard asks.
  std::vector<SgfNode> next_game();

 private:
  /// A line end comes as a space.
  std::optional<char> take();
  char take_within(const std::string& start, const char* missing);
  std::string take_value();

  LineReader lines_;
  std::string_view rest_;
};

}  // namespace vmakni
