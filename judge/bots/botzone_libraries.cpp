#include "judge/bots/botzone_libraries.hpp"

#include "judge/process/tool.hpp"
#include "judge/system/file.hpp"
#include "protocol/text.hpp"

namespace vmakni {

std::vector<std::string> botzone_library_flags(const std::filesystem::path& folder) {
  // The contest's version of GCC may have a system root of its own, and then looks nowhere else.
  std::vector<std::string> flags;
  for (const char* headers :
       {folder.c_str(), "/usr/include/jsoncpp", "/usr/include/eigen3", "/usr/include"}) {
    flags.insert(flags.end(), {"-idirafter", headers});
  }
  const std::string library(trim(run_tool({"g++", "-print-file-name=libjsoncpp.so"}).output));
  const bool installed = library.starts_with('/');
  if (installed) {
    flags.insert(flags.end(), {"-Wl,--as-needed,--allow-shlib-undefined", "-Xlinker", library});
  }
  create_directory(folder / "jsoncpp");
  write_file(folder / "jsoncpp/json.h",
             installed ? "#include <json/json.h>\n"
                       : "#error Botzone has jsoncpp; to have it here, install libjsoncpp-dev\n");
  return flags;
}

}  // namespace vmakni
