#include "judge/process/meter.hpp"

#include <algorithm>
#include <ctime>
#include <string>
#include <vector>

#include "judge/process/proc.hpp"
#include "judge/system/file.hpp"

namespace vmakni {
namespace {

/// Adds a counter's growth to `total`. A counter that fell belongs to a reused number.
void add_growth(double& total, double& last, double now) {
  total += std::max(now - last, 0.0);
  last = now;
}

bool is_runnable(const ProcFile& status) {
  const char* state = status.after("State:\t");
  return state && *state == 'R';
}

}  // namespace

Meter::Meter(pid_t keeper, pid_t program)
    : keeper_(keeper), cpu_ms_{{program, 0}}, threads_{{program, {}}} {}

TimeSpent Meter::time_spent() {
  total_.runnable = false;
  for (auto thread = threads_.begin(); thread != threads_.end();) {
    const ProcFile schedstat(thread->first, "schedstat");
    const char* second_field = std::strchr(schedstat.text(), ' ');
    if (second_field) {
      ThreadTotals& last = thread->second;
      add_growth(total_.waited_ms, last.waited_ms, std::strtoll(second_field, nullptr, 10) / 1e6);
      const ProcFile status(thread->first, "status");
      add_growth(total_.sleeps, last.sleeps, status.field("voluntary_ctxt_switches:"));
      total_.runnable |= is_runnable(status);
      ++thread;
    } else {
      thread = threads_.erase(thread);
    }
  }
  // Last, so that the time is exact if no thread was runnable.
  for (auto& [pid, last] : cpu_ms_) {
    clockid_t clock = 0;
    timespec used{};
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0) {
      add_growth(total_.cpu_ms, last, used.tv_sec * 1e3 + used.tv_nsec / 1e6);
    }
  }
  return total_;
}

void Meter::find_new_processes() {
  // Not every kernel lists a process's children, but this tells whether any were born at all.
  const ProcFile load("/proc/loadavg");
  const char* last_field = std::strrchr(load.text(), ' ');
  if (!last_field) throw_system_error("read /proc, to measure the bots");
  const std::int64_t newest = std::strtoll(last_field, nullptr, 10);
  if (newest > 0 && std::exchange(newest_pid_, newest) == newest) return;

  std::set<pid_t> strangers;
  std::map<pid_t, std::int64_t> parents;
  for_each_numbered_entry("/proc", [&](pid_t pid) {
    if (strangers_.count(pid)) {
      strangers.insert(pid);
    } else if (!cpu_ms_.count(pid)) {
      parents[pid] = ProcFile(pid, "status").field("PPid:");
    }
  });
  const auto adopt = [&](const auto& entry) {
    const auto parent = static_cast<pid_t>(entry.second);
    return (parent == keeper_ || cpu_ms_.count(parent)) && cpu_ms_.emplace(entry.first, 0).second;
  };
  while (std::erase_if(parents, adopt) > 0) {
  }
  for (const auto& [pid, parent] : parents) {
    // One whose parent has just died is about to be handed to somebody, perhaps to the keeper.
    if (parent == 0 || parents.count(parent) || strangers.count(parent)) strangers.insert(pid);
  }
  strangers_ = std::move(strangers);
}

Footprint Meter::footprint() {
  find_new_processes();
  Footprint footprint;
  std::int64_t resident_kb = 0;
  std::int64_t peak_kb = 0;
  std::vector<pid_t> gone;
  for (const auto& process : cpu_ms_) {
    const pid_t pid = process.first;
    ProcFile status(pid, "status");
    const auto parent = static_cast<pid_t>(status.field("PPid:"));
    if (parent != keeper_ && !cpu_ms_.count(parent)) {
      gone.push_back(pid);
      continue;
    }
    const auto note_thread = [&](pid_t thread) {
      threads_.try_emplace(thread);
      // A main thread that has exited shows no memory, though the others still hold it.
      if (thread != pid && !status.after("VmRSS:")) status = ProcFile(thread, "status");
    };
    if (status.field("Threads:") > 1) {
      for_each_numbered_entry(("/proc/" + std::to_string(pid) + "/task").c_str(), note_thread);
    } else {
      note_thread(pid);
    }
    resident_kb += status.field("VmRSS:") + status.field("VmSwap:");
    peak_kb = std::max(peak_kb, status.field("VmHWM:"));
    ++footprint.processes;
  }
  for (const pid_t pid : gone) cpu_ms_.erase(pid);
  footprint.memory_mb = std::max(resident_kb, peak_kb) / 1024.0;
  footprint.largest_mb = peak_kb / 1024.0;
  return footprint;
}

double Meter::shared_out_memory_mb() const {
  std::int64_t kb = 0;
  for (const auto& process : cpu_ms_) {
    const ProcFile shares(process.first, "smaps_rollup");
    // A process can hide that file, and then answers for all that it touches.
    kb += shares.after("Pss:") ? shares.field("Pss:") + shares.field("SwapPss:")
                               : ProcFile(process.first, "status").field("VmRSS:");
  }
  return kb / 1024.0;
}

void Meter::reset_peak() {
  for (const auto& process : cpu_ms_) {
    const std::string path = "/proc/" + std::to_string(process.first) + "/clear_refs";
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (file) write_all(file.get(), "5");
  }
}

}  // namespace vmakni
