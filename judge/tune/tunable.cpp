#include "judge/tune/tunable.hpp"

#include <cmath>

#include "judge/bots/program.hpp"
#include "judge/process/tool.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

/// The player's settings that are single numbers, and are not about time, at their defaults.
std::vector<Parameter> numeric_settings(const std::string& game, const std::string& player) {
  const ToolResult listed = run_tool({built_in_bot(), "players", "--json", "--game=" + game});
  if (!listed.succeeded) throw JudgeError("vmakni-bot players " + listed.ending);
  const Json listing = parse_json_object(listed.output);
  for (const Json& entry : listing.at("games").at(0).at("players")) {
    if (entry.at("name") != player) continue;
    std::vector<Parameter> parameters;
    for (const Json& setting : entry.at("settings")) {
      const std::string name = setting.at("name");
      if (!setting.at("default").is_number() || setting.at("min") == setting.at("max") ||
          name == "move-time" || name == "margin")
        continue;
      Parameter& parameter = parameters.emplace_back(
          Parameter{name, setting.at("type") == "integer", setting.at("default"), setting.at("min"),
                    setting.at("max")});
      parameter.usual = parameter.start;
      constexpr double kShareOfRange = 0.1;
      const double range = parameter.most - parameter.least;
      parameter.scale = parameter.start != 0 ? std::min(std::abs(parameter.start), range / 2)
                                             : kShareOfRange * range;
    }
    return parameters;
  }
  throw InputError("tune takes a built-in player, such as classic:k=2, not " + quote(player));
}

void narrow_range(Parameter& parameter, const std::string& range) {
  const auto bounds = split(range, ',');
  if (bounds.size() != 2) throw InputError("--param takes NAME or NAME=LEAST,MOST, as in k=0,2");
  const std::string what = "a bound of " + parameter.name;
  parameter.least = parse_real(bounds[0], parameter.least, parameter.most, what);
  parameter.most = parse_real(bounds[1], parameter.least, parameter.most, what);
  if (parameter.whole) {
    parameter.least = std::ceil(parameter.least);
    parameter.most = std::floor(parameter.most);
  }
  if (parameter.least >= parameter.most)
    throw InputError("the range of " + parameter.name + " leaves no choice");
  parameter.scale = (parameter.most - parameter.least) / 2;
  parameter.proportional = false;
}

}  // namespace

Tunable::Tunable(const std::string& game, const std::string& spec,
                 const std::vector<std::string>& wanted)
    : player_(lower(spec.substr(0, spec.find(':')))) {
  if (spec.find('@') != std::string::npos)
    throw InputError("tune takes a player as built now, with no @");
  if (spec.size() > player_.size()) {
    const std::string settings = join(words(spec.substr(player_.size() + 1)), "");
    given_ = Fields::parse(join(split(settings, ','), " "));
  }
  const auto available = numeric_settings(game, player_);
  std::vector<std::string> names;
  for (const Parameter& parameter : available) {
    names.push_back(parameter.name);
    if (wanted.empty() && (!parameter.whole || parameter.name.starts_with("x-"))) {
      parameters_.push_back(parameter);
    }
  }
  for (const std::string& text : wanted) {
    const std::size_t equals = text.find('=');
    Parameter parameter = available[parse_choice(text.substr(0, equals), names, "numeric setting")];
    if (equals != std::string::npos) narrow_range(parameter, text.substr(equals + 1));
    std::erase_if(parameters_,
                  [&](const Parameter& other) { return other.name == parameter.name; });
    parameters_.push_back(parameter);
  }
  if (parameters_.empty()) {
    throw InputError(names.empty() ? player_ + " has no numeric setting to tune"
                                   : "say what to tune with --param: " + join(names, ", "));
  }
  for (Parameter& parameter : parameters_) {
    const double start = to_real(given_.get(parameter.name)).value_or(parameter.start);
    parameter.start = std::clamp(start, parameter.least, parameter.most);
  }
}

Values Tunable::start() const {
  Values values;
  for (const Parameter& parameter : parameters_) values.push_back(parameter.start);
  return values;
}

std::string Tunable::spec(const Values& values) const {
  Fields settings = given_;
  for (std::size_t i = 0; i < values.size(); ++i)
    settings.set(parameters_[i].name, number_text(values[i]));
  return player_ + ":" + join(words(settings.wire_text()), ",");
}

}  // namespace vmakni
