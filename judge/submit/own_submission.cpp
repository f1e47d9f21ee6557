#include <algorithm>
#include <cctype>

#include "judge/bots/cache.hpp"
#include "judge/bots/folder.hpp"
#include "judge/bots/native.hpp"
#include "judge/bots/toolchain.hpp"
#include "judge/submit/bundler.hpp"
#include "judge/submit/submission.hpp"
#include "protocol/text.hpp"
#include "protocol/version.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

std::string plain_file_name(std::string name) {
  const auto is_odd = [](unsigned char letter) {
    return !std::isalnum(letter) && !mentions("_.-", std::string(1, static_cast<char>(letter)));
  };
  std::ranges::replace_if(name, is_odd, '_');
  return name;
}

/// Such as " (1a2b3c4-dirty)"; empty outside a repository.
std::string commit_note(const BotFiles& files, const Paths& sources) {
  constexpr std::size_t kShortCommit = 7;
  if (files.checkout) return " (" + files.checkout->commit.substr(0, kShortCommit) + ")";
  const fs::path repository = repository_of(files.path);
  const std::string commit = repository.empty() ? "" : find_commit(repository, "HEAD");
  if (commit.empty()) return "";
  return " (" + commit.substr(0, kShortCommit) +
         (differs_from_head(repository, sources) ? "-dirty)" : ")");
}

/// The main file of a folder bot. Its include folders are added to `context`.
fs::path folder_source(const BotFiles& files, BuildContext& context) {
  const BotConfig& config = files.config;
  const BotName run = parse_bot_name(config.run, false, files.path);
  const bool runs_source = config.source.empty() && run.kind == BotName::Kind::kSource;
  const std::string source = runs_source ? run.text : config.source;
  if (source.empty()) {
    throw InputError(R"(its vmakni.toml needs a line such as source = "src/main.cpp")");
  }
  // Its build may generate a source file or a header.
  const fs::path home = config.build.empty() ? files.path : build_folder(files).copy;
  for (const std::string& folder : config.include) context.include_folders.push_back(home / folder);
  if (!is_file(home / source))
    throw InputError("its source, " + quote(source) + ", does not exist");
  return full_path(home / source);
}

/// The file as it is, unless it needs others.
Paths copy_single_file(const fs::path& main, const BuildContext& context, const fs::path& copy) {
  if (const Language* language = language_of(main.string())) {
    for (const fs::path& file : source_program(main, context).sources) {
      if (equivalent(file, main) || language_of(file.string()) != language) continue;
      throw InputError("it also uses " +
                       quote(file.lexically_proximate(main.parent_path()).string()) +
                       ", and only C and C++ are bundled; move that code into one file");
    }
  }
  copy_file_to(main, copy);
  return {main};
}

Submission submission_of_files(const BotName& name, const BotFiles& files, BuildContext context,
                               const fs::path& scratch) {
  const bool is_folder_bot = name.kind == BotName::Kind::kFolder;
  const fs::path main = is_folder_bot ? folder_source(files, context) : files.path;
  const Platform& platform = *context.platform;
  const Language* language = language_of(main.string());
  const bool is_bundled = language ? language->is_bundled : is_header(main);

  Submission submission;
  submission.bot_name =
      plain_file_name(is_folder_bot ? full_path(name.text).filename() : main.stem());
  const std::string ending = !is_bundled ? main.extension() : is_c_source(main) ? ".c" : ".cpp";
  submission.file = scratch / (submission.bot_name + "-" + platform.name + ending);
  if (!is_bundled) {
    submission.sources = copy_single_file(main, context, submission.file);
    return submission;
  }

  const NativeBuild build = try_native_build(main, context);
  BundleJob job = {main, "", build.units, build.include_folders};
  submission.sources = build.error.empty() ? build.program.sources : Paths{main};
  submission.build_error = build.error;
  Paths originals = submission.sources;
  if (is_folder_bot && !files.config.build.empty()) originals = build_folder(files).sources;
  job.stamp =
      submission.bot_name + commit_note(files, originals) + ", bundled by Vmakni " + version();
  submission.sources.insert(submission.sources.end(), originals.begin(), originals.end());
  submission.traced = scratch / ("traced" + ending);
  run_bundler(job, platform, submission.file, submission.traced);
  return submission;
}

}  // namespace

Submission own_submission(const BotName& name, const Paths& include_folders,
                          const Platform& platform, const fs::path& scratch) {
  const BotFiles files = locate_bot(name);
  BuildContext context = {files.checkout, {}, &platform};
  context.most_bytes = kMostBundledBytes;
  for (const fs::path& folder : include_folders) {
    const fs::path place = files.checkout ? files.checkout->place_of(folder) : full_path(folder);
    if (!is_folder(place)) {
      throw InputError("--include names " + quote(folder.string()) + ", which is not a folder");
    }
    context.include_folders.push_back(place);
  }
  Submission submission =
      with_plain_paths([&] { return submission_of_files(name, files, context, scratch); });
  submission.sources.emplace_back(name.text);
  submission.sources.push_back(files.config_file);
  return submission;
}

}  // namespace vmakni
