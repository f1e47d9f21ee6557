#include "judge/bots/python.hpp"

#include "judge/bots/cache.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

// Takes a folder, and a script or -m and a module. Prints whether the list is complete, and the
// files. Only a syntax error that the bot is sure to meet is an error here.
constexpr const char* kImportFinder = R"python(
import ast, os, sys
from importlib.machinery import FileFinder, SourceFileLoader, ExtensionFileLoader, EXTENSION_SUFFIXES
sys.tracebacklimit = 0
roots = [sys.argv[1]] + [os.path.abspath(p) for p in os.environ.get("PYTHONPATH", "").split(":") if p]
loaders = (ExtensionFileLoader, EXTENSION_SUFFIXES), (SourceFileLoader, [".py"])
found, complete = set(), True

def load(name: str, folders: list, certain: bool) -> list:
    for part in filter(None, name.split(".")):
        specs = [spec for f in folders for spec in [FileFinder(f, *loaders).find_spec(part)] if spec]
        specs = [spec for spec in specs if spec.loader][:1] or specs
        if specs and specs[0].loader:
            scan(specs[0].origin, certain)
        folders = [f for spec in specs for f in spec.submodule_search_locations or []]
    return folders

def scan(file: str, certain: bool) -> None:
    global complete
    if file in found:
        return
    found.add(file)
    try:
        with open(file, "rb") as source:
            tree = ast.parse(b"" if file.endswith(".so") else source.read(), file)
        compile(tree, file, "exec")
    except (SyntaxError, ValueError):
        if certain:
            raise
        return
    here, nodes = os.path.dirname(file), list(ast.walk(tree))
    names = {getattr(n, "attr", None) or getattr(n, "id", None) for n in nodes}
    moves_path = any(getattr(n, "attr", "") == "path" and getattr(n.value, "id", "") == "sys" for n in nodes)
    if moves_path or names & {"import_module", "__import__", "exec", "run_path", "spec_from_file_location"}:
        complete = False
        texts = [v for n in nodes for _, v in ast.iter_fields(n) if type(n).__name__ in ("Constant", "Str")]
        texts = [t for t in texts if isinstance(t, str) and t.isprintable() and 0 < len(t) < 200]
        if moves_path:
            bases = here, os.path.dirname(here), os.getcwd()
            guesses = [os.path.abspath(os.path.join(b, t)) for b in bases for t in texts + [""] if t != "/"]
            roots.extend(g for g in guesses if os.path.isdir(g) and g not in roots)
        for text in texts:
            if text.replace(".", "_").isidentifier():
                load(text, roots, False)
    for node in nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            sure = certain and complete and node in tree.body
            if isinstance(node, ast.Import):
                folders = roots
            else:
                above = os.path.abspath(os.path.join(here, *[".."] * (node.level - 1)))
                folders = load(node.module or "", [above] if node.level else roots, sure)
            for alias in node.names:
                load(alias.name, folders, sure)

if sys.argv[2] == "-m":
    load(sys.argv[3] + ".__main__", roots, True)
else:
    scan(sys.argv[2], True)
    found.remove(sys.argv[2])
sys.stdout.buffer.write(os.fsencode("\0".join([str(complete)] + sorted(found))))
)python";

Imports find_python_imports(std::vector<std::string> command) {
  command.insert(command.begin() + 1, {"-I", "-W", "ignore", "-c", kImportFinder});
  const auto lines = split(run_build_tool(command, "it does not compile"), '\0');
  return {{lines.begin() + 1, lines.end()}, lines[0] == "True"};
}

}  // namespace

Paths real_python(const std::string& name) {
  const ToolResult asked = run_tool(
      {name, "-c", "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"});
  const auto lines = split(trim(asked.output), '\n');
  if (!asked.succeeded || lines.size() != 3) throw InputError(quote(name) + " " + asked.ending);
  Paths paths = {lines[0]};
  for (const fs::path prefix : {lines[1], lines[2]}) {
    for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) paths.push_back(prefix / part);
  }
  return paths;
}

Imports python_imports(const std::string& interpreter, const fs::path& script) {
  return find_python_imports({interpreter, script.parent_path(), script});
}

Imports python_module_imports(const std::string& interpreter, const std::string& module,
                              const fs::path& folder) {
  return find_python_imports({interpreter, folder, "-m", module});
}

}  // namespace vmakni
