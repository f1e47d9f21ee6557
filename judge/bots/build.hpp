#pragma once
// Building bots from source files and from revisions. Each is built once, into a cache that any
// number of judges may share ($VMAKNI_CACHE, or vmakni in the user's cache folder).

#include <filesystem>
#include <string>

#include "judge/process/tool.hpp"

namespace vmakni {

struct Build {
  std::filesystem::path program;
  std::string source_hash;  // Of the file and the user's own headers.
};

/// `as_botzone` gives it that site's C++17, macro and libraries.
Build compile_source(const std::filesystem::path& source, bool as_botzone);

/// The file within a copy of its repository as of that revision. The work tree is not touched.
std::filesystem::path file_at_revision(const std::filesystem::path& file,
                                       const std::string& revision);

/// vmakni-bot as of a revision of this project.
std::filesystem::path build_built_in_bot(const std::string& revision);

/// An InputError with the start of the tool's messages.
[[noreturn]] void throw_build_failure(const std::string& what, const ToolResult& result);

}  // namespace vmakni
