#include "judge/system/file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

std::ifstream open_for_reading(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  const int cause = errno;
  std::error_code ignored;
  if (!file || std::filesystem::is_directory(path, ignored)) {
    throw InputError(printable(path.string()) + ": " + std::strerror(file ? EISDIR : cause));
  }
  return file;
}

}  // namespace

void throw_system_error(const std::string& action) {
  throw JudgeError("cannot " + action + ": " + std::strerror(errno));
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
    : name_(printable(path.string())), file_(open_for_reading(path)), longest_line_(longest_line) {}

std::optional<std::string_view> LineReader::next() {
  while (read_line()) {
    if (number_ == 1 && (line_.starts_with("\xff\xfe") || line_.starts_with("\xfe\xff"))) {
      throw InputError(place() + ": this file is UTF-16; save it as UTF-8");
    }
    const std::string_view text = trim(line_);
    if (!text.empty()) return text;
  }
  return std::nullopt;
}

bool LineReader::read_line() {
  std::streambuf& bytes = *file_.rdbuf();
  line_.clear();
  line_offset_ = offset_;
  ++number_;
  for (int byte = bytes.sbumpc(); byte != EOF; byte = bytes.sbumpc()) {
    ++offset_;
    if (byte == '\r' && bytes.sgetc() == '\n') continue;
    if (byte == '\n' || byte == '\r') return terminated_ = true;
    if (line_.size() == longest_line_) {
      throw InputError(place() + ": a line may have at most " + std::to_string(longest_line_) +
                       " bytes");
    }
    line_ += static_cast<char>(byte);
  }
  terminated_ = false;
  return !line_.empty();
}

std::string LineReader::place() const { return name_ + ":" + std::to_string(number_); }

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
  std::ifstream file = open_for_reading(path);
  std::string text;
  char block[1 << 16];
  while (file.read(block, sizeof block).gcount() > 0) {
    text.append(block, file.gcount());
    if (text.size() > limit) {
      throw InputError(printable(path.string()) + ": the limit for this kind of file is " +
                       std::to_string(limit) + " bytes");
    }
  }
  return text;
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
