// The program's manifest makes UTF-8 its code page, so the calls that take `char` take that.

#include <windows.h>

#include <array>
#include <cstdlib>

#include "net/child_process.hpp"

namespace parlor {

namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing changes the environment.
  return value != nullptr ? value : "";
}

/// Only a program's path has spaces, but for the text of `shell_command`, which is to be quoted as a whole.
std::string joined(const CommandLine& command) {
  std::string line;
  for (const std::string& word : command) line += (word.contains(' ') ? '"' + word + '"' : word) + ' ';
  line.pop_back();
  return line;
}

}  // namespace

/// The system ends a job's processes when its last handle is closed, however that comes about.
class ChildProcess::SystemPipe final : public Pipe {
 public:
  SystemPipe(HANDLE output, HANDLE job) : output_(output), job_(job) {}
  SystemPipe(const SystemPipe&) = delete;
  SystemPipe& operator=(const SystemPipe&) = delete;
  ~SystemPipe() override { CloseHandle(output_); }

  std::size_t read(std::span<char> bytes) override {
    DWORD size = 0;
    // An empty write arrives as an empty read.
    while (ReadFile(output_, bytes.data(), static_cast<DWORD>(bytes.size()), &size, nullptr) != 0 &&
           size == 0)
      continue;
    return size;
  }
  void stop_program() override { CloseHandle(job_); }

 private:
  HANDLE output_;
  HANDLE job_;
};

/// An installer adds its folder to the PATH, but not to that of a Parlor that is running.
std::optional<std::string> find_program(const std::string& name) {
  const std::string folders = variable("PATH") + ';' + variable("ProgramFiles") + '\\' + name + ';' +
                              variable("ProgramFiles(x86)") + '\\' + name;
  std::array<char, 2048> path{};
  const DWORD size = SearchPathA(folders.c_str(), name.c_str(), ".exe", path.size(), path.data(), nullptr);
  return size > 0 && size < path.size() ? std::optional<std::string>(path.data()) : std::nullopt;
}

CommandLine shell_command(const std::string& text) {
  return {variable("ComSpec"), "/d", "/s", "/c", text + ' '};
}

std::shared_ptr<ChildProcess::Pipe> ChildProcess::start(const CommandLine& command) {
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (CreatePipe(&reading, &writing, &inherited, 0) == 0) return nullptr;
  HANDLE job = CreateJobObjectA(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

  // Without a list, it would inherit every socket.
  SIZE_T list_bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &list_bytes);
  std::vector<char> list(list_bytes);
  STARTUPINFOEXA startup{.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data())};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = writing;
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &list_bytes);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(&writing), sizeof writing, nullptr, nullptr);

  PROCESS_INFORMATION process{};
  const bool started = CreateProcessA(command[0].c_str(), joined(command).data(), nullptr, nullptr, TRUE,
                                      CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT,
                                      nullptr, nullptr, &startup.StartupInfo, &process) != 0;
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  CloseHandle(writing);
  auto pipe = std::make_shared<SystemPipe>(reading, job);
  if (!started) {
    pipe->stop_program();
    return nullptr;
  }
  AssignProcessToJobObject(job, process.hProcess) != 0 ? ResumeThread(process.hThread)
                                                       : TerminateProcess(process.hProcess, 1);
  CloseHandle(process.hThread);
  CloseHandle(process.hProcess);
  return pipe;
}

}  // namespace parlor
