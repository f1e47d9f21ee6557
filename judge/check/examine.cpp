#include "judge/check/examine.hpp"

#include "judge/check/source.hpp"
#include "judge/system/file.hpp"
#include "protocol/error.hpp"
#include "protocol/wire/protocol_list.hpp"

namespace vmakni {
namespace {

/// Lists size and compilation. Empty if there is then nothing to run.
std::optional<Program> prepare(const std::string& name, const TrialPlan& plan,
                               const std::filesystem::path& folder, Checklist& list) {
  constexpr std::size_t kLongestSource = 64 << 20;
  const Platform& platform = plan.limits;
  const std::filesystem::path file = path_or_sample(name);
  std::error_code ignored;
  const std::string ending = is_regular_file(file, ignored) ? lower(file.extension().string()) : "";
  const bool is_cpp = ending == ".cpp" || ending == ".cc" || ending == ".cxx";

  if (!is_cpp && ending != ".py") {
    if (plan.bot.game == kOtherGame) {
      throw InputError("with the game 'other' only a source file can be checked, and " +
                       quote(name) + " is none");
    }
    return resolve_program(name, plan.bot.game);
  }
  const std::string source = read_file(file, kLongestSource);
  if (platform.most_program_mb == 0) check_source_size(source, platform, list);
  if (!is_cpp) {
    try {
      Program program = resolve_program(name, plan.bot.game);
      list.pass("compile", "Python reads it");
      return program;
    } catch (const InputError& error) {
      list.fail("compile", error.what(), "correct that error");
      return std::nullopt;
    }
  }
  const auto program = check_compiles(source, platform, folder, list);
  if (!program) return std::nullopt;
  if (platform.most_program_mb > 0) check_program_size(*program, platform, list);
  return Program{"cmd", {*program}, "", {}};
}

}  // namespace

std::string implied_platform(const std::string& bot) {
  const std::string protocol = protocol_prefix(bot);
  return protocol == "botzone" || protocol == "gomocup" ? protocol : "vmakni";
}

void examine(const std::string& bot, TrialPlan plan, Checklist& list) {
  const std::string prefix = protocol_prefix(bot);
  const std::string name = bot.substr(prefix.empty() ? 0 : prefix.size() + 1);
  const ScratchFolder folder;
  // After a prefix, a bare word is a command and not one of our players.
  const bool bare = !prefix.empty() && name.find_first_of("/ .") == std::string::npos;
  const auto program = prepare(bare ? bot : name, plan, folder.path(), list);
  if (!program) return;
  if (plan.bot.game == kOtherGame) {
    return list.skip("play", "not tried, since no game was named");
  }
  if (program->words.empty()) throw InputError("check takes a program, not " + quote(bot));

  plan.bot.program = *program;
  const std::string protocol = prefix.empty() ? plan.limits.protocol : prefix;
  plan.bot.program.protocol = protocol;
  auto& command = plan.bot.program.words;
  if (protocol != "cmd" && command.size() == 2 && command[0] == built_in_bot()) {
    command.insert(command.end(), {"--protocol", protocol, "--game", plan.bot.game});
  }
  if (protocol == "botzone") {
    // The site's default, and the harder test of time.
    if (!plan.bot.options.has("keep-running")) plan.bot.options.set("keep-running", "off");
  }
  for (const auto& [key, value] : find_protocol(protocol, plan.bot.game).needs) {
    if (!plan.setup.has(key)) plan.setup.set(key, value);
  }
  check_play(plan, list);
}

}  // namespace vmakni
