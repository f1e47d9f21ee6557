#include "judge/submit/bundler.hpp"

#include "judge/bots/cache.hpp"
#include "judge/bots/program.hpp"
#include "judge/system/console.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

constexpr const char* kBundlerScript = "bot/bundler/bundle.py";

}  // namespace

std::filesystem::path project_sources() {
  Paths places = {variable_or("VMAKNI_SOURCES", judge_folder().parent_path() / "share/vmakni")};
  // A clone's programs are in build/bin, or in build/NAME/bin.
  for (const char* above : {"../..", "../../.."}) places.push_back(judge_folder() / above);
  for (const auto& place : places) {
    if (is_file(place / kBundlerScript)) return canonical(place);
  }
  throw InputError("the sources that come with Vmakni are not in " + quote(places[0].string()) +
                   "; run make install, or set VMAKNI_SOURCES to a clone");
}

void run_bundler(const BundleJob& job, const Platform& platform,
                 const std::filesystem::path& output, const std::filesystem::path& traced) {
  std::vector<std::string> command = {
      "python3", "-B",   project_sources() / kBundlerScript, job.main,
      output,    traced, "--stamp=" + printable(job.stamp)};
  for (const auto& unit : job.units) command.push_back("--unit=" + unit.string());
  for (const auto& folder : job.include_folders) command.push_back("--include=" + folder.string());
  // Our own code is written for -O3, whatever the contest passes.
  if (job.generated || !platform_optimises(platform)) command.emplace_back("--optimise");
  if (job.generated) command.emplace_back("--generated");
  if (platform.most_characters > 0) {
    command.push_back("--most-characters=" + std::to_string(platform.most_characters));
  }
  if (platform.most_bytes > 0) {
    command.push_back("--most-bytes=" + std::to_string(platform.most_bytes));
  }
  const ToolResult result = run_tool(command);
  for (const std::string& line : split(result.output, '\n')) {
    if (!line.empty()) warn(printable(line));
  }
  if (result.succeeded) return;
  const std::string_view cause = trim(result.errors);
  throw InputError(cause.empty() ? "the bundler " + result.ending
                                 : printable(cause.substr(cause.rfind('\n') + 1)));
}

}  // namespace vmakni
