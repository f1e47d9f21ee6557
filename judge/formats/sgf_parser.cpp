#include "judge/formats/sgf_parser.hpp"

#include <cctype>
#include <utility>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

constexpr std::size_t kLongestSgfLine = 1 << 24;
constexpr std::size_t kLongestSgfValue = 1000;  // The rest is left out.
constexpr int kMostSgfItems = 20'000;           // Nodes and values in a main line.

/// Old files may spell AB as AddBlack.
std::string property_name(const std::string& letters) {
  std::string capitals = letters;
  std::erase_if(capitals, [](unsigned char letter) { return std::islower(letter) != 0; });
  return capitals.empty() ? upper(letters) : capitals;
}

}  // namespace

std::string SgfNode::value(const std::string& name) const {
  const auto found = properties.find(name);
  return found == properties.end() ? "" : std::string(trim(found->second.front()));
}

SgfParser::SgfParser(const std::filesystem::path& path) : lines_(path, kLongestSgfLine) {}

std::optional<char> SgfParser::take() {
  if (rest_.empty()) {
    const auto line = lines_.next();
    if (!line) return std::nullopt;
    rest_ = *line;
    return ' ';
  }
  const char letter = rest_.front();
  rest_.remove_prefix(1);
  return letter;
}

char SgfParser::take_within(const std::string& start, const char* missing) {
  if (const auto letter = take()) return *letter;
  throw InputError(start + ": " + missing);
}

std::string SgfParser::take_value() {
  const std::string start = lines_.place();
  const auto next = [&] { return take_within(start, "this value has no closing ]"); };
  std::string value;
  for (char letter = next(); letter != ']'; letter = next()) {
    if (letter == '\\') letter = next();
    if (value.size() < kLongestSgfValue) value += letter;
  }
  return value;
}

std::vector<SgfNode> SgfParser::next_game() {
  for (bool opened = false;;) {
    const auto letter = take();
    if (!letter) return {};
    if (opened && letter == ';') break;
    if (std::isspace(static_cast<unsigned char>(*letter)) == 0) opened = letter == '(';
  }
  const std::string start = lines_.place();
  std::vector<SgfNode> nodes = {{{}, start}};
  bool in_main_line = true;  // The first variation continues it, so it ends at the first ).
  std::string letters;
  std::string name;
  for (int depth = 1, items = 0; depth > 0;) {
    const char letter = take_within(start, "this game has no closing )");
    if (std::isalpha(static_cast<unsigned char>(letter)) != 0) {
      if (letters.size() < kLongestSgfValue) letters += letter;
    } else if (letter == '[') {
      if (!letters.empty()) name = property_name(std::exchange(letters, ""));
      std::string value = take_value();
      if (in_main_line) nodes.back().properties[name].push_back(std::move(value));
    } else if (letter == ';' || letter == '(' || letter == ')') {
      if (!letters.empty()) {
        throw InputError(lines_.place() + ": " + quote(letters) +
                         " has no value; a move is like B[hh]");
      }
      name.clear();
      depth += (letter == '(') - (letter == ')');
      in_main_line = in_main_line && letter != ')';
      if (in_main_line && letter == ';') nodes.push_back({{}, lines_.place()});
    }
    if (in_main_line && (letter == '[' || letter == ';') && ++items > kMostSgfItems) {
      throw InputError(start + ": a game may have at most 20000 nodes and values");
    }
  }
  return nodes;
}

}  // namespace vmakni
