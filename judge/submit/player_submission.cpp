#include <fmt/format.h>

#include "judge/bots/built_in.hpp"
#include "judge/bots/cache.hpp"
#include "judge/submit/bundler.hpp"
#include "judge/submit/submission.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/games/position.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/protocol_list.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

/// Vmakni 0.1 had no `vmakni-bot submission`, so its own `make submit` has to do the work.
constexpr const char* kFormerSubmitScript = "bot/bundler/submit.py";

void submit_as_version_0_1(const fs::path& tree, const Program& program, const std::string& game,
                           const Protocol& protocol, const Fields& untold, const fs::path& output) {
  const ScratchFolder build;
  create_directory(build.path() / "bin");
  create_symlink(program.words[0], build.path() / "bin/vmakni-bot");
  run_build_tool({"env", "SUBMIT_GAME=" + game, "SUBMIT_PLAYER=" + program.player,
                  "SUBMIT_FOR=" + protocol.name, "SUBMIT_RULE=" + untold.get("rule"), "SUBMIT_SRC=",
                  "SUBMIT_CHECK=no", "python3", "-B", tree / kFormerSubmitScript, build.path()},
                 "that revision cannot submit it");
  for (const fs::path& file : files_under(build.path() / "submit")) {
    if (file.extension() == ".cpp") copy_file_to(file, output);
  }
}

}  // namespace

Submission player_submission(const BotName& name, const std::string& game, const Fields& setup,
                             const Platform& platform, const fs::path& scratch) {
  BotName plain = name;
  plain.text = lower(name.text);
  const Program program = built_in_program(plain, game);
  const Protocol& protocol = find_protocol(platform.protocol, game);

  const Fields usual = sample_setup(find_game(game), {});
  const Fields whole = sample_setup(find_game(game), setup);
  std::string file_name = game + "-" + split(plain.text, ':')[0] + "-" + platform.name;
  std::vector<std::string> command = {
      program.words[0], "submission", program.player, "--game", game, "--protocol", protocol.name};
  Fields untold;
  for (const std::string& key : protocol.untold) {
    if (whole.get(key) == usual.get(key)) continue;
    untold.set(key, whole.get(key));
    command.push_back("--set=" + key + "=" + whole.get(key));
    file_name += "-" + whole.get(key);
  }
  Submission submission = {scratch / (file_name + ".cpp"), {}, "vmakni"};

  const fs::path tree =
      name.revision ? check_out(project_repository(), program.commit).tree : project_sources();
  if (name.revision && is_file(tree / kFormerSubmitScript)) {
    submit_as_version_0_1(tree, program, game, protocol, untold, submission.file);
    return submission;
  }
  const std::string version = run_build_tool({program.words[0], "--version"}, "vmakni-bot failed");
  const BundleJob job = {
      scratch / "main.cpp",
      fmt::format("Vmakni {}: {}, {}, for {}. Generated.", trim(version.substr(version.find(' '))),
                  game, program.player, platform.name),
      {},
      {tree},
      true};
  write_file(job.main, run_build_tool(command, "vmakni-bot failed"));
  submission.traced = scratch / "traced.cpp";
  run_bundler(job, platform, submission.file, submission.traced);
  return submission;
}

}  // namespace vmakni
