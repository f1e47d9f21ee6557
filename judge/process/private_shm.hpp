#pragma once
// The C library keeps named semaphores and shared memory in /dev/shm, and Python's multiprocessing
// needs them. Other programs keep theirs there too, so a sandboxed bot gets a mount namespace in
// which its own scratch folder stands in that place.

namespace vmakni {

constexpr const char* kShmFolder = "/dev/shm";

/// Whether this machine lets the judge do so. Many containers do not.
bool private_shm_available();
/// Does it for the calling process, which has one thread. Makes system calls only.
bool mount_private_shm(const char* folder);

}  // namespace vmakni
