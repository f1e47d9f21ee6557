#include "judge/system/file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

[[noreturn]] void refuse_unreadable(const std::string& name) {
  throw InputError(name + ": " + std::strerror(errno));
}

Descriptor open_for_reading(const std::filesystem::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) refuse_unreadable(printable(path.string()));
  return file;
}

}  // namespace

void throw_system_error(const std::string& action) {
  throw JudgeError("cannot " + action + ": " + std::strerror(errno));
}

std::string read_available(Descriptor& pipe) {
  char block[1 << 16];
  const ssize_t length = pipe ? read(pipe.get(), block, sizeof block) : 0;
  if (length > 0) return {block, static_cast<std::size_t>(length)};
  if (length == 0 || (errno != EAGAIN && errno != EINTR)) pipe.close();
  return "";
}

bool write_available(const Descriptor& pipe, std::string& text) {
  if (text.empty()) return true;
  const ssize_t written = write(pipe.get(), text.data(), text.size());
  const bool heard = written >= 0 || errno == EAGAIN || errno == EINTR;
  text.erase(0, heard ? std::max<ssize_t>(written, 0) : text.size());
  return heard;
}

bool write_all(int fd, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(fd, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(written);
  }
  return true;
}

LineReader::LineReader(const std::filesystem::path& path, std::size_t longest_line)
    : name_(printable(path.string())), file_(open_for_reading(path)), lines_(longest_line) {}

std::optional<std::string_view> LineReader::next() {
  for (;;) {
    if (const auto line = lines_.take_line()) {
      if (lines_.offset() == 0 &&
          (line->starts_with("\xff\xfe") || line->starts_with("\xfe\xff"))) {
        throw InputError(place() + ": this file is UTF-16; save it as UTF-8");
      }
      return line;
    }
    if (lines_.overflowed()) {
      throw InputError(place() + ": a line may have at most " +
                       std::to_string(lines_.longest_line()) + " bytes");
    }
    if (lines_.closed()) return std::nullopt;
    if (!lines_.fill_from(file_.get())) refuse_unreadable(name_);
  }
}

std::string LineReader::place() const { return name_ + ":" + std::to_string(lines_.number()); }

void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take) {
  const Descriptor file = open_for_reading(path);
  char block[1 << 16];
  while (const ssize_t count = read(file.get(), block, sizeof block)) {
    if (count < 0 && errno != EINTR) refuse_unreadable(printable(path.string()));
    if (count > 0) take({block, static_cast<std::size_t>(count)});
  }
}

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
  std::string text;
  read_blocks(path, [&](std::string_view block) {
    text += block;
    if (text.size() > limit) {
      throw InputError(printable(path.string()) + ": the limit for this kind of file is " +
                       std::to_string(limit) + " bytes");
    }
  });
  return text;
}

std::string read_text_file(const std::filesystem::path& path, std::size_t limit) {
  return std::string(without_bom(read_file(path, limit)));
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  // A device or a link, such as /dev/stdout, must be written through and not replaced.
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(path, ignored);
  const bool in_place = exists(status) && !is_regular_file(status);
  const std::string draft = path.string() + (in_place ? "" : "." + std::to_string(getpid()));
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file && write_all(file.get(), text) &&
      (in_place || rename(draft.c_str(), path.c_str()) == 0)) {
    return;
  }
  const int cause = errno;
  if (!in_place) unlink(draft.c_str());
  errno = cause;
  throw_system_error("write " + printable(path.string()));
}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  std::string name = parent / "vmakni-XXXXXX";
  if (!mkdtemp(name.data())) throw_system_error("make a folder in " + printable(parent.string()));
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace vmakni
