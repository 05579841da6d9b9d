// The program's manifest makes UTF-8 its code page, so the calls that take `char` take that.

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <array>
#include <cstdio>
#include <tuple>

#include "cli/desktop.hpp"
#include "engine/utf8_path.hpp"

namespace parlor {

namespace {

bool start(const std::string& program, const std::string& arguments) {
  constexpr std::intptr_t last_error_code = 32;
  const HINSTANCE result =
      ShellExecuteA(nullptr, "open", program.c_str(), arguments.c_str(), nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<std::intptr_t>(result) > last_error_code;
}

/// Empty if it is not installed.
std::string installed_path(const std::string& program) {
  const std::string key = R"(Software\Microsoft\Windows\CurrentVersion\App Paths\)" + program;
  for (const HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) {
    std::array<char, 2048> path{};
    DWORD bytes = path.size();
    if (RegGetValueA(root, key.c_str(), nullptr, RRF_RT_REG_SZ, nullptr, path.data(), &bytes) ==
        ERROR_SUCCESS)
      return path.data();
  }
  return {};
}

bool leads_somewhere(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

}  // namespace

std::optional<std::filesystem::path> user_data_folder() {
  const std::filesystem::path data = path_from_utf8(from_environment("APPDATA"));
  return data.empty() ? std::nullopt : std::optional(data / "Parlor");
}

bool errors_go_to_terminal() { return _isatty(_fileno(stderr)) != 0; }

bool open_terminal() {
  // parlor.exe has no console of its own, and attaches to its parent's.
  const bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
  const bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
  const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != 0 || GetConsoleOutputCP() != 0;
  for (const auto& [stream, is_open] : {std::pair{stdout, has_output}, {stderr, has_errors}}) {
    if (!is_open) std::ignore = std::freopen(has_console ? "CONOUT$" : "NUL", "w+", stream);
    // So that what is printed is the same bytes as on Linux.
    _setmode(_fileno(stream), _O_BINARY);
  }
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::ignore = std::atexit([] {
    std::ignore = std::fflush(nullptr);
    SetConsoleOutputCP(code_page);
  });
  return has_output || has_console;
}

bool open_in_tab(const std::string& url) { return start(url, ""); }

bool open_in_window(const std::string& url) {
  // Edge comes last: it is preinstalled, so the others are the user's choice.
  for (const char* browser : {"chrome.exe", "brave.exe", "msedge.exe"}) {
    const std::string path = installed_path(browser);
    if (!path.empty() && start(path, "--app=" + url)) return true;
  }
  return false;
}

void show_failure(const std::string& text) {
  MessageBoxA(nullptr, text.c_str(), "Parlor", MB_ICONERROR | MB_SETFOREGROUND);
}

}  // namespace parlor
