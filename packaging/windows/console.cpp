// parlor.com: runs the parlor.exe beside it with the same arguments and streams, and passes its status on.

#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>
#include <tuple>

namespace {

/// Ctrl+C reaches parlor.exe too, which needs time to save. A null handler would be inherited, and deafen it.
BOOL WINAPI keep_waiting(DWORD /*event*/) { return TRUE; }

/// So that ending this program by force ends the host, but not a browser that the host has started.
void tie_to_this_process(HANDLE process) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  const HANDLE job = CreateJobObjectW(nullptr, nullptr);
  if (SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) != 0)
    AssignProcessToJobObject(job, process);
}

}  // namespace

int main() {
  constexpr std::size_t longest_path = 32'768;
  static std::array<wchar_t, longest_path> program{};
  const DWORD length = GetModuleFileNameW(nullptr, program.data(), program.size());
  if (length > 3) std::wmemcpy(&program[length - 3], L"exe", 3);

  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION host{};
  SetConsoleCtrlHandler(keep_waiting, TRUE);
  if (CreateProcessW(program.data(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                     &host) == 0) {
    std::ignore = std::fputs(
        "parlor: cannot start parlor.exe, which must be in the same folder as parlor.com\n", stderr);
    return 1;
  }
  tie_to_this_process(host.hProcess);
  WaitForSingleObject(host.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(host.hProcess, &status);
  return static_cast<int>(status);
}
