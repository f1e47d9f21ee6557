#pragma once
// System calls that are newer than the oldest headers we build with (glibc 2.28, Linux 4.18).
// From number 424 on, x86 and Arm number their calls alike.

namespace vmakni::call {

constexpr int kPidfdSendSignal = 424;
constexpr int kIoUringSetup = 425;
constexpr int kClone3 = 435;
constexpr int kCloseRange = 436;
constexpr int kOpenat2 = 437;
constexpr int kPidfdGetfd = 438;
constexpr int kProcessMadvise = 440;
constexpr int kLandlockCreateRuleset = 444;
constexpr int kLandlockAddRule = 445;
constexpr int kLandlockRestrictSelf = 446;
constexpr int kFchmodat2 = 452;
constexpr int kSetxattrat = 463;
constexpr int kRemovexattrat = 466;
constexpr int kFileSetattr = 469;

}  // namespace vmakni::call
