#include <fmt/format.h>

#include <algorithm>

#include "bot/cli/commands.hpp"
#include "bot/cli/player_list.hpp"
#include "protocol/version.hpp"
#include "protocol/wire/protocol_list.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

std::string string_literal(const std::string& text) { return json_line(Json(text)); }

/// A roster with only that player, if it says how it is made.
Snippet roster_snippet(const Roster& roster, const std::string& player) {
  const auto type = std::ranges::find(roster.players, player, &PlayerType::name);
  if (type == roster.players.end() || type->source.code.empty()) {
    return {roster.game + "::roster()", {roster.file}};
  }
  return {fmt::format("Roster({}, {{{}}}, {{}})", string_literal(roster.game), type->source.code),
          type->source.headers};
}

}  // namespace

void print_submission_main(const std::string& game, const std::string& spec,
                           const std::string& protocol_name, const Fields& setup) {
  const Protocol& protocol = find_protocol(protocol_name, game);
  setup.allow_only(protocol.untold);
  Snippet roster =
      roster_snippet(*std::ranges::find(rosters(), game, &Roster::game), player_name(spec));
  roster.headers.insert(roster.headers.end(), {protocol.loop_file, "bot/loops/submission.hpp"});
  for (const std::string& header : roster.headers) fmt::print("#include \"{}\"\n", header);
  fmt::print(R"(
namespace vmakni {{
const char* version() {{ return {}; }}
}}

int main() {{
  using namespace vmakni;
  return run_submission({}, {}, {}, Fields::parse({}));
}}
)",
             string_literal(version()), roster.code, string_literal(spec), protocol.loop,
             string_literal(setup.wire_text()));
}

}  // namespace vmakni
