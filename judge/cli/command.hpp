#pragma once
// A subcommand declares its options as data. Only main.cpp includes CLI11, which is slow to
// compile.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "protocol/text.hpp"

namespace vmakni {

struct Option {
  enum class Kind { kFlag, kOne, kMany };

  std::string name;  // "--games", or "FILE" for a positional one.
  Kind kind;
  std::string value_name;
  std::string help;
  bool required = false;
};

/// What the user gave, by the options' names.
class Arguments {
 public:
  void set(const std::string& name, const std::vector<std::string>& values) {
    values_[name] = values;
  }

  bool has(const std::string& name) const { return values_.count(name) > 0; }
  std::vector<std::string> list(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
  }
  std::string text(const std::string& name, const std::string& fallback = "") const {
    return has(name) ? values_.at(name).back() : fallback;
  }
  std::int64_t integer(const std::string& name, std::int64_t fallback, std::int64_t least,
                       std::int64_t most) const {
    return has(name) ? parse_integer(text(name), least, most, name) : fallback;
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::vector<std::string> examples;
  /// Returns the exit status: 0, or 1 for a failed check. Bad input is an InputError.
  int (*run)(const Arguments&);
};

Command match_command();
Command tournament_command();
Command stats_command();
Command replay_command();
Command rules_command();
Command check_command();
Command tune_command();
Command league_command();

}  // namespace vmakni
