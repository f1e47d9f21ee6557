#include "judge/check/source.hpp"

#include <algorithm>
#include <cstdlib>

#include "judge/bots/botzone_libraries.hpp"
#include "judge/process/tool.hpp"
#include "judge/system/file.hpp"
#include "protocol/error.hpp"

namespace vmakni {
namespace {

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The contest's own version of GCC if this machine has it; otherwise the usual one.
std::string contest_compiler(int version) {
  const char* named = std::getenv(fmt::format("VMAKNI_GCC{}", version).c_str());
  if (named && *named) return named;
  try {
    return find_program(fmt::format("g++-{}", version));
  } catch (const InputError&) {
    return "g++";
  }
}

std::string first_errors(const std::string& messages, const std::string& folder) {
  constexpr std::size_t kLinesShown = 8;
  constexpr std::size_t kLongestLine = 200;
  auto lines = split(trim(messages), '\n');
  lines.resize(std::min(lines.size(), kLinesShown));
  for (std::string& line : lines) {
    if (line.starts_with(folder)) line.erase(0, folder.size() + 1);
    line = printable(line.substr(0, kLongestLine));
  }
  return join(lines, "\n");
}

std::string compile_remedy(std::string_view errors, const Platform& platform) {
  if (mentions(errors, "libjsoncpp-dev")) return "install libjsoncpp-dev here";
  if (mentions(errors, "No such file")) {
    return "a contest takes one file; make submit SRC=FILE bundles your headers into it";
  }
  if (mentions(errors, "undefined reference")) {
    return "a contest takes one file; #include the source file that defines this, then bundle "
           "them with make submit SRC=FILE";
  }
  return "correct the first error; the flags there are " + platform.flags;
}

}  // namespace

std::size_t contest_length(std::string_view source) {
  std::size_t length = 0;
  for (const char letter : source) {
    const auto byte = static_cast<unsigned char>(letter);
    length += ((byte & 0xc0) != 0x80) + (byte >= 0xf0);
  }
  return length;
}

void check_source_size(std::string_view source, const Platform& platform, Checklist& list) {
  const std::size_t length = contest_length(source);
  const auto most = static_cast<std::size_t>(platform.most_characters);
  if (most == 0) return list.pass("size", fmt::format("{} characters; no limit is known", length));
  const std::string text = fmt::format("{} characters, and the limit is {}", length, most);
  if (length <= most) return list.pass("size", text);
  list.fail("size", text,
            fmt::format("cut {} characters; make submit SRC=FILE drops comments and spacing from "
                        "C++, and tables can be computed at start-up",
                        length - most));
}

void check_program_size(const std::filesystem::path& program, const Platform& platform,
                        Checklist& list) {
  const double mb = static_cast<double>(file_size(program)) / (1 << 20);
  const std::string text = fmt::format("the program has {:.1f} MB, and the limit is {} MB", mb,
                                       platform.most_program_mb);
  if (mb <= platform.most_program_mb) return list.pass("size", text);
  list.fail("size", text, "strip it and shrink its tables, or ask the organisers for more");
}

std::optional<std::filesystem::path> check_compiles(std::string_view source,
                                                    const Platform& platform,
                                                    const std::filesystem::path& folder,
                                                    Checklist& list) {
  const std::string compiler = contest_compiler(platform.gcc_version);
  const auto program = folder / "bot";
  write_file(folder / "bot.cpp", source);
  std::vector<std::string> command = {compiler, "-w", folder / "bot.cpp", "-o", program};
  for (const std::string& flag : words(platform.flags)) command.push_back(flag);
  if (platform.protocol == "botzone") {
    for (const std::string& flag : botzone_library_flags(folder)) command.push_back(flag);
  }

  constexpr double kLongestCompileMs = 600'000;
  const ToolResult result = run_tool(command, "", kLongestCompileMs);
  const std::string version = printable(trim(run_tool({compiler, "-dumpversion"}).output));
  const std::string how = fmt::format("GCC {} with {}", version, platform.flags);
  if (!result.succeeded) {
    list.fail("compile", how + " " + result.ending + ":\n" + first_errors(result.errors, folder),
              compile_remedy(result.errors, platform));
    return std::nullopt;
  }

  const std::string wanted = std::to_string(platform.gcc_version);
  if (platform.gcc_version == 0 || split(version, '.').front() == wanted) {
    list.pass("compile", how);
  } else {
    list.pass("compile",
              fmt::format("{}\nThe contest has GCC {}; to try that, set VMAKNI_GCC{} to it.", how,
                          wanted, wanted));
  }
  if (mentions(platform.flags, "-O0") && !mentions(source, "GCC optimize")) {
    list.warn("compile", "the contest does not optimise, so this will run several times slower",
              "make #pragma GCC optimize(\"O3,inline\") the first line");
  }
  return program;
}

}  // namespace vmakni
