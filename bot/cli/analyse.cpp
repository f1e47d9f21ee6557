#include <cmath>

#include "bot/cli/commands.hpp"
#include "bot/cli/player_list.hpp"
#include "bot/driver/analysis.hpp"
#include "bot/driver/engine.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {

void analyse_requests(const std::string& spec, const Allowance& limits, std::uint32_t seed) {
  std::unique_ptr<Engine> engine;
  serve_requests([&](const Json& request) {
    const Position position = requested_position(request);
    if (!engine || engine->game() != position.game) {
      engine = std::make_unique<Engine>(rosters(), position.game, spec);
    }
    tell_position(engine->player(), position, seed);
    Allowance allowance = limits;
    allowance.start = std::chrono::steady_clock::now();
    const Decision decision = engine->choose(allowance);

    Json answer = {{"move", decision.move},
                   {"value", decision.value ? json_number(*decision.value) : Json()},
                   {"exact", decision.exact},
                   {"depth", decision.depth},
                   {"nodes", engine->spent().nodes()},
                   {"ms", std::round(engine->spent().elapsed_ms() * 1000) / 1000}};
    if (!decision.line.empty()) answer["line"] = decision.line;
    if (!decision.text.empty()) answer["text"] = decision.text;
    for (const auto& [key, value] : decision.extra) {
      const auto number = to_real(value);
      answer.emplace(key, number ? json_number(*number) : Json(value));
    }
    return answer;
  });
}

}  // namespace vmakni
