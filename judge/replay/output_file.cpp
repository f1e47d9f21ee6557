#include "judge/replay/output_file.hpp"

#include <fmt/format.h>

#include <fstream>

#include "judge/bots/languages.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

struct GamesFile {
  const char* start;   // In lower case, and without white space.
  const char* option;  // That writes such a file.
  const char* name;
};

constexpr GamesFile kGamesFiles[] = {{"{", "", "a record or another JSON file"},
                                     {"[{", "", "a JSON file"},
                                     {"piskvorky", "--psq", "a Piskvork game"},
                                     {"[", "--pgn", "a PGN file"},
                                     {"(;", "--sgf", "an SGF file"}};

}  // namespace

void check_output_file(const std::string& option, const std::filesystem::path& output,
                       const std::filesystem::path& input) {
  const auto refuse = [&](const char* what) {
    throw InputError(fmt::format("{} would overwrite {}, which is {}; name another file", option,
                                 quote(output.string()), what));
  };
  std::error_code ignored;
  if (equivalent(output, input, ignored)) refuse("being read");
  if (!is_regular_file(output, ignored)) return;
  if (is_source_name(output.string())) refuse("a source file");
  std::string head(1 << 12, '\0');
  head.resize(std::ifstream(output, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  head = lower(join(words(without_bom(head)), ""));
  for (const GamesFile& kind : kGamesFiles) {
    if (!head.starts_with(kind.start)) continue;
    if (option != kind.option) refuse(kind.name);
    return;
  }
}

}  // namespace vmakni
