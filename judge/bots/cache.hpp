#pragma once
// Whatever is built is built once, into a cache that any number of judges may share.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "judge/process/tool.hpp"
#include "protocol/error.hpp"

namespace vmakni {

/// $VMAKNI_CACHE, or vmakni in the user's cache folder. If that cannot be written, a folder in the
/// temporary one that only this user can open.
const std::filesystem::path& cache_folder();

using CacheFiller = std::function<void(const std::filesystem::path&)>;
/// The entry `name`, which `make` writes at the path that it is given if nobody has yet.
std::filesystem::path cached(const std::string& name, const CacheFiller& make);
/// Likewise, but `make` fills a folder at its final path, since builds write that path into files.
std::filesystem::path cached_folder(const std::string& name, const CacheFiller& make);

/// The variable's value, unless it is unset or empty.
std::string variable_or(const char* name, const std::string& fallback);

/// Gives the files of revisions and of copied folders the names that the user knows them by.
std::string without_cache_paths(std::string text);

/// Runs `work`, and does that to its errors.
template <class Work>
auto with_plain_paths(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(without_cache_paths(error.what()));
  }
}

/// A compiler or a build command failed. The message has the tool's own, from the first error on.
class BuildError : public InputError {
 public:
  using InputError::InputError;
  BuildError(const std::string& what, const ToolResult& result);
};

/// The user saved a file between its hash and the end of its build, so the two may not agree.
[[noreturn]] void throw_changed_while_built();

/// The tool's output. If it fails, a BuildError that starts with `failure`.
std::string run_build_tool(const std::vector<std::string>& words, const std::string& failure);

}  // namespace vmakni
