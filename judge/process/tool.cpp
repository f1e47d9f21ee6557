#include "judge/process/tool.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <cerrno>
#include <cstring>

#include "judge/process/deadline.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

bool is_runnable_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

void drain_pipe(Descriptor& pipe, std::string& text) {
  char block[1 << 16];
  const ssize_t length = read(pipe.get(), block, sizeof block);
  if (length > 0) text.append(block, length);
  if (length == 0) pipe.close();
}

}  // namespace

std::filesystem::path find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    if (is_runnable_file(name)) return std::filesystem::absolute(name);
    std::error_code ignored;
    const auto status = std::filesystem::status(name, ignored);
    throw InputError(quote(name) + (!exists(status)        ? " does not exist"
                                    : is_directory(status) ? " is a folder, not a program"
                                                           : " is not executable; try chmod +x"));
  }
  const char* search_path = std::getenv("PATH");
  // Debian keeps chess engines in /usr/games, which is not on root's PATH.
  for (const auto& folder :
       split(std::string(search_path ? search_path : "") + ":/usr/games", ':')) {
    const auto path = std::filesystem::path(folder) / name;
    if (!folder.empty() && is_runnable_file(path)) return std::filesystem::absolute(path);
  }
  throw InputError("no program " + quote(name) +
                   " is on the PATH; write ./NAME for one in this folder");
}

ToolResult run_tool(std::vector<std::string> words, std::string_view input, double limit_ms) {
  words[0] = find_program(words[0]);
  return run_launch({std::move(words)}, input, limit_ms);
}

ToolResult run_launch(const Launch& launch, std::string_view input, double limit_ms) {
  constexpr std::size_t kMostOutput = 64 << 20;
  constexpr int kPollMs = 20;
  Child child(launch);
  ToolResult result;
  const double due = now_ms() + limit_ms;
  for (;;) {
    throw_if_interrupted();
    if (input.empty()) child.input.close();
    if (!child.output && !child.errors) {
      if (const auto exit = child.wait(kPollMs)) {
        result.succeeded = exit->wait_status == 0;
        result.ending = exit_text(*exit);
        return result;
      }
    } else {
      pollfd events[] = {{child.output.get(), POLLIN, 0},
                         {child.errors.get(), POLLIN, 0},
                         {child.input.get(), POLLOUT, 0}};
      poll(events, 3, kPollMs);
      if (events[0].revents) drain_pipe(child.output, result.output);
      if (events[1].revents) drain_pipe(child.errors, result.errors);
      if (events[2].revents) {
        const ssize_t written = write(child.input.get(), input.data(), input.size());
        input.remove_prefix(written >= 0 ? written : errno == EAGAIN ? 0 : input.size());
      }
    }
    if (result.output.size() + result.errors.size() > kMostOutput) {
      result.ending = "wrote more than 64 MB";
      return result;
    }
    if (now_ms() > due) {
      result.ending = fmt::format("did not finish within {:.0f} ms", limit_ms);
      return result;
    }
  }
}

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char letter = command[i];
    if (!open_quote && (letter == ' ' || letter == '\t' || letter == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes =
        letter == '\\' && i + 1 < command.size() &&
        (!open_quote || (open_quote == '"' && std::strchr("\"\\$`", command[i + 1])));
    if (escapes) {
      words.back() += command[++i];
    } else if (open_quote ? letter == open_quote : letter == '\'' || letter == '"') {
      open_quote = open_quote ? '\0' : letter;
    } else {
      words.back() += letter;
    }
  }
  if (open_quote) throw InputError("a quotation mark is not closed in " + quote(command));
  if (words.empty()) throw InputError("the command is empty");
  return words;
}

std::string join_command(const std::vector<std::string>& words) {
  constexpr const char* kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const bool plain = !word.empty() && word.find_first_not_of(kPlain) == std::string::npos;
    quoted.push_back(plain ? word : "'" + join(split(word, '\''), "'\\''") + "'");
  }
  return join(quoted, " ");
}

}  // namespace vmakni
