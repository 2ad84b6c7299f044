// The editor as Windows starts and ends it.

#include <array>

#include <nlohmann/json.hpp>

#include <zui/gltf/recovery.hpp>

#include "editor/two_cubes.hpp"
#include "os/files.hpp"
#include "windows/support.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

/// Gives the test a new console, as a shell has.
void enter_console() {
  FreeConsole();
  REQUIRE(AllocConsole());
  ShowWindow(GetConsoleWindow(), SW_HIDE);
  // Whoever started the test may have had it, and so its children, ignore Ctrl+C.
  SetConsoleCtrlHandler(nullptr, FALSE);
}

TEST_CASE("arguments and scripts name long paths in any script, with backslashes") {
  const ScratchFolder scratch;
  const std::string folder = long_folder(scratch);
  const std::string scene = write_two_cubes(folder + "/場面.gltf");
  const std::string script = folder + "/σενάριο.txt";
  const std::string copy = folder + "/копия.glb";
  REQUIRE(os::replace_file(
      script, "select Cube\r\nkey delete\r\nsave " + json(with_backslashes(copy)).dump() + "\r\n"));
  const Outcome outcome =
      run_program({ZUI_EDITOR, with_backslashes(scene), "--headless", "--no-config", "--script",
                   R"(\\?\)" + with_backslashes(script), "--screenshot", folder + "/图.png",
                   "--size", "640x400"});
  INFO(outcome.errors);
  CHECK(outcome.status == 0);
  CHECK(gltf::load(copy).value().scene.size() == 1);
  CHECK(os::read_file(folder + "/图.png").value().starts_with("\x89PNG\r\n\x1A\n"));
  os::remove_folder(scratch.path());
}

TEST_CASE("pipes carry exact bytes both ways") {
  const Outcome outcome = run_program({ZUI_EDITOR, "--headless", "--no-config", "--script", "-"},
                                      "# \x1A is no end\nstate\nselect 立方体\n");
  CHECK(outcome.status == 1);
  CHECK(outcome.output.ends_with("}\n"));
  CHECK(outcome.errors.starts_with("zui-editor: <stdin>:3: "));
  CHECK(contains(outcome.errors, "立方体"));
  CHECK_FALSE(contains(outcome.output + outcome.errors, "\r"));
}

TEST_CASE("the editor has an icon and no console") {
  const std::string image = read_text(ZUI_EDITOR);
  const auto* start = reinterpret_cast<const IMAGE_DOS_HEADER*>(image.data());
  const auto* header = reinterpret_cast<const IMAGE_NT_HEADERS*>(image.data() + start->e_lfanew);
  CHECK(header->OptionalHeader.Subsystem == IMAGE_SUBSYSTEM_WINDOWS_GUI);
  Process editor({ZUI_EDITOR, "--no-config", "--size", "640x400"});
  HWND window = window_of(editor.id(), L"GLFW30");
  HMODULE module =
      LoadLibraryExW(os::native_path(ZUI_EDITOR).c_str(), nullptr, LOAD_LIBRARY_AS_DATAFILE);
  CHECK(LoadIconW(module, L"GLFW_ICON") != nullptr);
  FreeLibrary(module);
  CHECK(AttachConsole(static_cast<DWORD>(editor.id())) == 0);
  PostMessageW(window, WM_CLOSE, 0, 0);
  CHECK(editor.wait() == 0);
}

TEST_CASE("with nothing redirected, a message reaches the parent's console") {
  enter_console();
  std::wstring line = L'"' + os::native_path(ZUI_EDITOR).substr(4) + L"\" --size Ж";
  STARTUPINFOW start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  PROCESS_INFORMATION made{};
  REQUIRE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &start,
                         &made));
  const os::Handle process(made.hProcess);
  const os::Handle thread(made.hThread);
  REQUIRE(WaitForSingleObject(process.get(), 30'000) == WAIT_OBJECT_0);

  const os::Handle screen(CreateFileW(L"CONOUT$", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                      nullptr, OPEN_EXISTING, 0, nullptr));
  std::array<wchar_t, 400> shown{};
  DWORD count = 0;
  ReadConsoleOutputCharacterW(screen.get(), shown.data(), static_cast<DWORD>(shown.size()), {0, 0},
                              &count);
  const std::string text = os::to_utf8({shown.data(), count});
  FreeConsole();
  INFO(text);
  CHECK(text.starts_with("zui-editor: --size takes"));
  CHECK(contains(text, "Ж"));
}

TEST_CASE("however Windows asks the editor to end, its edits are autosaved below APPDATA") {
  const std::string way = GENERATE("logoff", "taskkill", "Ctrl+C", "closed console");
  CAPTURE(way);
  const ScratchFolder folder;
  const bool on_console = way == "Ctrl+C";
  if (on_console) enter_console();
  Process editor({ZUI_EDITOR, write_two_cubes(folder.path("a.glb")), "--headless", "--script", "-"},
                 {settings_in(with_backslashes(folder.path("設定")))});
  editor.send("select Cube\nkey ctrl+d\nkey ctrl+d\nkey ctrl+d\nstate\n");
  REQUIRE(json::parse(editor.next_line())["entities"].size() == 5);
  const std::string recovery = folder.path("設定/zui-editor/recovery");
  CHECK(gltf::claim_autosaves(recovery).empty());

  HWND window = window_of(editor.id(), L"ZuiEndSignals", false);
  if (way == "logoff") {
    CHECK(SendMessageW(window, WM_QUERYENDSESSION, 0, ENDSESSION_LOGOFF) != 0);
    SendMessageW(window, WM_ENDSESSION, TRUE, ENDSESSION_LOGOFF);
    // Windows ends a program as soon as it answers.
    editor.kill();
  } else if (way == "taskkill") {
    PostMessageW(window, WM_CLOSE, 0, 0);
  } else if (way == "Ctrl+C") {
    // The test is on that console too.
    SetConsoleCtrlHandler([](DWORD) { return TRUE; }, TRUE);
    REQUIRE(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
  } else {
    // Wine's console sends no such event, so do as Windows's does: run the handlers on a new
    // thread.
    const os::Handle process(
        OpenProcess(PROCESS_ALL_ACCESS, FALSE, static_cast<DWORD>(editor.id())));
    const auto routine = reinterpret_cast<void (*)()>(
        GetProcAddress(GetModuleHandleW(L"kernelbase"), "CtrlRoutine"));
    const os::Handle thread(CreateRemoteThread(process.get(), nullptr, 0,
                                               reinterpret_cast<LPTHREAD_START_ROUTINE>(routine),
                                               reinterpret_cast<void*>(CTRL_CLOSE_EVENT), 0,
                                               nullptr));  // NOLINT(performance-no-int-to-ptr)
    REQUIRE(WaitForSingleObject(thread.get(), 30'000) == WAIT_OBJECT_0);
    editor.kill();
  }
  CHECK(editor.wait() != 0);
  if (on_console) FreeConsole();
  const auto offers = gltf::claim_autosaves(recovery);
  REQUIRE(offers.size() == 1);
  CHECK(offers[0].load().value().scene.size() == 5);
}

}  // namespace
}  // namespace zui::test
