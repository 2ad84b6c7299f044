#include <algorithm>
#include <stdexcept>
#include <utility>

#include <zui/base/text.hpp>

#include "os/windows.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

// NOLINTNEXTLINE(performance-no-int-to-ptr): the shared header cannot name a HANDLE
HANDLE to_handle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

/// A cross build names its programs from the root of the drive that the test starts on.
const std::string first_folder = os::working_folder();

/// Backslashes count double only before a quote.
std::string quoted_word(std::string_view word) {
  std::string text = "\"";
  std::size_t slashes = 0;
  for (const char c : word) {
    if (c == '"') text.append(slashes + 1, '\\');
    slashes = c == '\\' ? slashes + 1 : 0;
    text += c;
  }
  return text.append(slashes, '\\') + "\" ";
}

/// This process's variables with `changes`, each ended by a zero.
std::wstring environment_block(const Words& changes) {
  const auto name_of = [](std::string_view entry) {
    return lower_case(entry.substr(0, entry.find('=', 1)));
  };
  std::wstring block;
  for (const std::string& entry : changes) block += os::to_wide(entry) + L'\0';
  wchar_t* own = GetEnvironmentStringsW();
  for (const wchar_t* entry = own; *entry != 0; entry += wcslen(entry) + 1) {
    if (std::ranges::count(changes, name_of(os::to_utf8(entry)), name_of) == 0)
      (block += entry) += L'\0';
  }
  FreeEnvironmentStringsW(own);
  return block;
}

/// It ends its processes when the test ends, however that ends.
HANDLE job() {
  static HANDLE job = [] {
    HANDLE made = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
    return made;
  }();
  return job;
}

}  // namespace

bool installed(std::string_view program) {
  return SearchPathW(nullptr, os::to_wide(program).c_str(), L".exe", 0, nullptr, nullptr) != 0;
}

Process::Process(const Words& command, const Words& environment) : name_(command.at(0)) {
  SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
  const auto create = [&](const char* name) {
    return os::Handle(CreateFileW(os::native_path(folder_.path(name)).c_str(), GENERIC_WRITE,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                  &inherited, CREATE_NEW, 0, nullptr));
  };
  const os::Handle out = create("out");
  const os::Handle err = create("err");
  STARTUPINFOW start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdOutput = out.get();
  start.hStdError = err.get();
  HANDLE write_end = nullptr;
  if (CreatePipe(&start.hStdInput, &write_end, &inherited, 65536) == 0)
    throw std::runtime_error("cannot open a pipe");
  const os::Handle read_end(start.hStdInput);
  os::Handle input(write_end);
  SetHandleInformation(write_end, HANDLE_FLAG_INHERIT, 0);

  std::string program = name_.starts_with('/') ? os::join_path(first_folder, name_) : name_;
  std::ranges::replace(program, '/', '\\');
  std::string line = quoted_word(program);
  for (std::size_t at = 1; at < command.size(); ++at) line += quoted_word(command[at]);
  std::wstring wide = os::to_wide(line);
  std::wstring variables = environment_block(environment);
  PROCESS_INFORMATION made{};
  if (CreateProcessW(nullptr, wide.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                     variables.data(), nullptr, &start, &made) == 0) {
    throw std::runtime_error("cannot start " + name_ + ": " + os::last_error().message());
  }
  CloseHandle(made.hThread);
  AssignProcessToJobObject(job(), made.hProcess);
  id_ = static_cast<int>(made.dwProcessId);
  handle_ = reinterpret_cast<std::intptr_t>(made.hProcess);
  input_ = reinterpret_cast<std::intptr_t>(input.release());
}

Process::~Process() {
  close_input();
  kill();
  WaitForSingleObject(to_handle(handle_), INFINITE);
  CloseHandle(to_handle(handle_));
}

void Process::send(std::string_view text) {
  DWORD written = 0;
  if (!text.empty())
    WriteFile(to_handle(input_), text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
}

void Process::close_input() {
  if (input_ != -1) CloseHandle(to_handle(std::exchange(input_, -1)));
}

void Process::kill() {
  if (running()) TerminateProcess(to_handle(handle_), 137);
}

bool Process::running() {
  DWORD status = 0;
  if (WaitForSingleObject(to_handle(handle_), 0) == WAIT_OBJECT_0 &&
      GetExitCodeProcess(to_handle(handle_), &status) != 0) {
    status_ = static_cast<int>(status);
  }
  return !status_;
}

}  // namespace zui::test
