#pragma once

#include <fcntl.h>
#include <fmt/format.h>

#include "judge/process/deadline.hpp"
#include "judge/system/console.hpp"
#include "judge/system/file.hpp"
#include "protocol/text.hpp"

namespace vmakni {

/// Every line exchanged with every bot, for --log. Safe from any thread.
class LineLog {
 public:
  explicit LineLog(const std::string& path)
      : file_(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
    if (!file_) throw_system_error("write " + printable(path));
  }

  void add(std::int64_t game, int seat, const std::string& name, bool from_bot,
           std::string_view line) {
    const std::string entry =
        fmt::format("{:.3f} game {} seat {} {} {} {}\n", now_ms() - start_ms_, game, seat, name,
                    from_bot ? "->" : "<-", printable(line));
    if (!write_all(file_.get(), entry)) warn_once("log", "the log cannot be written any further");
  }

 private:
  Descriptor file_;
  double start_ms_ = now_ms();
};

}  // namespace vmakni
