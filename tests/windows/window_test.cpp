// An App in a real window, and Windows's own calls on the other side.

#include <cstring>

#include <zui/app/app.hpp>
#include <zui/app/system_fonts.hpp>
#include <zui/editor_panels/assets.hpp>
#include <zui/fonts/typeface.hpp>
#include <zui/testing/harness.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/widgets/dialogs.hpp>

#include "os/files.hpp"
#include "windows/support.hpp"

namespace zui::test {
namespace {

HGLOBAL global_copy(const std::string& bytes) {
  HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, bytes.size());
  std::memcpy(GlobalLock(memory), bytes.data(), bytes.size());
  GlobalUnlock(memory);
  return memory;
}

/// With its closing zero.
std::string wide_bytes(const std::wstring& text) {
  return {reinterpret_cast<const char*>(text.c_str()), (text.size() + 1) * sizeof(wchar_t)};
}

struct RealWindow {
  /// Runs frames with this UI until `done`.
  void run(const UiFunction& body, FunctionRef<bool()> done) {
    REQUIRE(eventually([&] {
      app.wake();
      return app.step(body) && done();
    }));
  }
  RealWindow() {
    REQUIRE(app.step([](Ui&) {}));
  }

  App app{{.size = Vec2d{300, 200}, .no_config = true}, {}};
};

TEST_CASE_METHOD(RealWindow, "the clipboard holds UTF-16 with CRLF, and ZUI sees UTF-8 with LF") {
  bool copied = false;
  run(
      [&](Ui& ui) {
        ui.set_clipboard("één\n二 🙂");
        copied = true;
      },
      [&] { return copied; });
  REQUIRE(eventually([] { return OpenClipboard(nullptr) != 0; }));
  HANDLE held = GetClipboardData(CF_UNICODETEXT);
  CHECK((static_cast<const wchar_t*>(GlobalLock(held)) == std::wstring(L"één\r\n二 🙂")));
  GlobalUnlock(held);
  EmptyClipboard();
  SetClipboardData(CF_UNICODETEXT, global_copy(wide_bytes(L"три\r\nfour")));
  CloseClipboard();
  std::string pasted;
  run([&](Ui& ui) { pasted = ui.clipboard(); }, [&] { return !pasted.empty(); });
  CHECK(pasted == "три\nfour");
}

TEST_CASE_METHOD(RealWindow, "files that Explorer drops arrive by name") {
  // DROPFILES: where the names start, the point, whether that is on the frame, and whether they are
  // wide.
  const std::array<std::int32_t, 5> header{20, 50, 60, 0, 1};
  const std::string list =
      std::string(reinterpret_cast<const char*>(header.data()), sizeof(header)) +
      wide_bytes(LR"(C:\模型\a b.glb)") + wide_bytes(LR"(D:\c.png)") + wide_bytes(L"");
  SendMessageW(window_of(own_process_id(), L"GLFW30"), WM_DROPFILES,
               reinterpret_cast<WPARAM>(global_copy(list)), 0);
  Words dropped;
  run(
      [&](Ui& ui) {
        for (const std::string& path : take_dropped_files(ui)) dropped.push_back(path);
      },
      [&] { return !dropped.empty(); });
  CHECK(dropped == Words{R"(C:\模型\a b.glb)", R"(D:\c.png)"});
}

/// As Windows does while a frame is dragged: one message lasts until the user lets go. Under Wine
/// the window manager drags frames instead.
struct Drag {
  static inline bool held = false;
  static inline bool in_loop = false;
  static inline HWND window = nullptr;

  static void CALLBACK loop(HWND /*none*/, UINT /*message*/, UINT_PTR timer, DWORD /*time*/) {
    KillTimer(nullptr, timer);
    in_loop = true;
    const ULONGLONG give_up = GetTickCount64() + 10'000;
    const UINT_PTR alarm = SetTimer(nullptr, 0, 1000, nullptr);
    SetWindowPos(window, nullptr, 0, 0, 600, 500, SWP_NOMOVE | SWP_NOZORDER);
    for (MSG message{}; held && IsWindow(window) != 0 && GetTickCount64() < give_up;) {
      GetMessageW(&message, nullptr, 0, 0);
      DispatchMessageW(&message);
    }
    KillTimer(nullptr, alarm);
    in_loop = false;
  }
};

TEST_CASE_METHOD(RealWindow, "frames go on, at the new size, while the window's frame is dragged") {
  Drag::window = window_of(own_process_id(), L"GLFW30");
  Drag::held = true;
  SetTimer(nullptr, 0, 10, Drag::loop);
  int frames = 0;
  const auto count = [&](Ui& ui) { frames += Drag::in_loop && ui.window_size().x > 500 ? 1 : 0; };
  run(count, [&] {
    app.wake();
    app.wait();
    return frames >= 5;
  });
  REQUIRE(Drag::in_loop);
  SECTION("until the user lets go") {
    Drag::held = false;
    run(count, [] { return !Drag::in_loop; });
  }
  SECTION("or the program ends") {
    CHECK(app.finish() == 0);
    CHECK_FALSE(Drag::in_loop);
  }
}

TEST_CASE("DirectWrite finds fonts for the scripts that ZUI's own lack") {
  const auto fonts = system_fonts();
  for (const char32_t character : {U'中', U'あ', U'한', U'ก', U'ש', U'अ'}) {
    CAPTURE(static_cast<int>(character));
    const std::optional<Typeface> face = fonts->find({.character = character});
    CHECK((face && face->covers(character)));
  }
  CHECK(fonts->find({.character = U'😀', .emoji = true}));
}

TEST_CASE("the assets panel lists a long path in any script") {
  const ScratchFolder scratch;
  const std::string folder = long_folder(scratch);
  REQUIRE_FALSE(os::create_folders(folder + "/小道具"));
  REQUIRE(os::replace_file(folder + "/小道具/椅子.glb", "chair"));
  AssetBrowser browser({{".glb"}, [](const std::string&, const std::stop_token&) {
                          return Result<Scene>(fail("not read"));
                        }});
  browser.show_folder(with_backslashes(folder));
  std::optional<AssetFile> chosen;
  testing::Harness h(
      [&](Ui& ui) {
        browser.update(ui);
        if (auto file = assets_panel(ui, browser)) chosen = file;
      },
      {.busy = [&] { return browser.busy(); }});
  h.double_click("椅子");
  CHECK(chosen.value_or(AssetFile()).path == folder + "/小道具/椅子.glb");
  os::remove_folder(scratch.path());
}

TEST_CASE("at the top of a drive, the file dialog offers the other drives") {
  const std::vector<std::string> drives = os::drives();
  if (drives.size() < 2) return skip("there is only one drive");
  bool open = true;
  testing::Harness h(
      [&](Ui& ui) { file_dialog(ui, "Open", open, {.start = drives.back() + '\\'}); });
  CHECK(h.value("Folder") == drives.back() + '/');
  CHECK(h.find("Parent folder").disabled);
  h.double_click(drives.front());
  CHECK(h.value("Folder") == drives.front() + '/');
}

}  // namespace
}  // namespace zui::test
