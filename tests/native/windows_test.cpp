// An App in a real window, with IMM32, the Common Item Dialog and the registry on the other side.

#include <zui/app/app.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "frame/core.hpp"
#include "windows/support.hpp"

// After windows.h, whose macros that one limits.
#include <imm.h>

namespace zui::test {
namespace {

struct DesktopRig {
  DesktopRig() {
    REQUIRE(app.step(body));
    window = window_of(own_process_id(), L"GLFW30");
  }

  /// Runs frames until `done`.
  bool until(FunctionRef<bool()> done) {
    return eventually([&] {
      app.wake();
      return app.step(body) && done();
    });
  }
  /// The fields' middles are at y = 32, 72 and 112.
  void click(int y) {
    const int scaled = static_cast<int>(static_cast<float>(y) * scale);
    for (const UINT message : std::array<UINT, 3>{WM_MOUSEMOVE, WM_LBUTTONDOWN, WM_LBUTTONUP}) {
      SendMessageW(window, message, 0, MAKELPARAM(200, scaled));
    }
    REQUIRE(app.step(body));
  }
  void compose(std::wstring text) const {
    const auto bytes = static_cast<DWORD>(text.size() * sizeof(wchar_t));
    REQUIRE(ImmSetCompositionStringW(ImmGetContext(window), SCS_SETSTR, text.data(), bytes, nullptr,
                                     0));
  }
  HWND wait_for_dialog() {
    HWND dialog = nullptr;
    REQUIRE(until([&] {
      dialog = FindWindowW(L"#32770", L"Pick one");
      return dialog != nullptr && IsWindowVisible(dialog) != 0;
    }));
    return dialog;
  }

  std::string first, second, secret, composed;
  float scale = 1;
  Color panel;
  bool open = false;
  FileDialogOptions options;
  Words chosen;
  UiFunction body = [this](Ui& ui) {
    column(ui, {.width = grow(), .gap = 16, .padding = 20}, [&] {
      text_field(ui, "First", first, {.label = LabelPlace::Hidden});
      text_field(ui, "Second", second, {.label = LabelPlace::Hidden});
      text_field(ui, "Secret", secret, {.label = LabelPlace::Hidden, .password = true});
    });
    if (const auto path = file_dialog(ui, "Pick one", open, options)) chosen.push_back(*path);
    composed = detail::core(ui).router.composition();
    scale = ui.scale();
    panel = ui.theme().panel;
  };
  App app{{.size = Vec2d{400, 300}, .no_config = true}, {}};
  HWND window = nullptr;
};

TEST_CASE_METHOD(DesktopRig, "composition shows in the field, with the candidates at the caret") {
  click(72);
  compose(L"にほん");
  CHECK(until([&] { return composed == "にほん"; }));
  CHECK(second.empty());
  CANDIDATEFORM candidates{};
  REQUIRE(ImmGetCandidateWindow(ImmGetContext(window), 0, &candidates));
  CHECK(static_cast<float>(candidates.rcArea.top) < 72 * scale);
  CHECK(static_cast<float>(candidates.rcArea.top) > 52 * scale);
  CHECK(static_cast<float>(candidates.ptCurrentPos.y) > 72 * scale);
  compose(L"日本𠮷");
  ImmNotifyIME(ImmGetContext(window), NI_COMPOSITIONSTR, CPS_COMPLETE, 0);
  CHECK(until([&] { return composed.empty() && !second.empty(); }));
  compose(L"ご");
  CHECK(until([&] { return composed == "ご"; }));
  ImmNotifyIME(ImmGetContext(window), NI_COMPOSITIONSTR, CPS_CANCEL, 0);
  CHECK(until([&] { return composed.empty(); }));
  CHECK(second == "日本𠮷");
}

TEST_CASE_METHOD(DesktopRig, "a click leaves composed text in the field where it began") {
  click(32);
  compose(L"한");
  REQUIRE(until([&] { return composed == "한"; }));
  click(72);
  compose(L"글");
  CHECK(until([&] { return composed == "글"; }));
  CHECK(first == "한");
  CHECK(second.empty());
}

TEST_CASE_METHOD(DesktopRig, "the input method is on only in a field that is no password") {
  CHECK(ImmGetContext(window) == nullptr);
  click(32);
  CHECK(ImmGetContext(window) != nullptr);
  click(112);
  CHECK(ImmGetContext(window) == nullptr);
  click(72);
  REQUIRE(app.step(body));
  CHECK(ImmGetContext(window) != nullptr);
}

TEST_CASE_METHOD(DesktopRig, "Windows's own file dialog chooses a path while frames go on") {
  const ScratchFolder folder;
  options = {FileDialogMode::Save, folder.path("模型"), ".glb"};
  open = true;
  HWND dialog = wait_for_dialog();
  CHECK(GetWindow(dialog, GW_OWNER) == window);
  PostMessageW(dialog, WM_COMMAND, IDOK, 0);
  CHECK(until([&] { return !open; }));
  CHECK(chosen == Words{folder.path("模型.glb")});
}

TEST_CASE_METHOD(DesktopRig, "Windows's own file dialog is cancelled from either side") {
  open = true;
  PostMessageW(wait_for_dialog(), WM_COMMAND, IDCANCEL, 0);
  CHECK(until([&] { return !open; }));
  open = true;
  HWND dialog = wait_for_dialog();
  open = false;
  CHECK(until([&] { return IsWindow(dialog) == 0 && IsWindowEnabled(window) != 0; }));
  CHECK(chosen.empty());
}

TEST_CASE_METHOD(DesktopRig, "the system theme follows the registry") {
  // A key of the test's own stands in for the user's.
  constexpr const wchar_t* scratch = L"Software\\ZUI test";
  HKEY user = nullptr;
  REQUIRE(RegCreateKeyW(HKEY_CURRENT_USER, scratch, &user) == ERROR_SUCCESS);
  REQUIRE(RegOverridePredefKey(HKEY_CURRENT_USER, user) == ERROR_SUCCESS);
  const auto prefer = [](DWORD light) {
    RegSetKeyValueW(HKEY_CURRENT_USER,
                    LR"(Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)",
                    L"AppsUseLightTheme", REG_DWORD, &light, sizeof(light));
  };
  prefer(1);
  app.settings().set_preferences({.theme = ThemeChoice::System});
  for (const DWORD light : {1U, 0U, 1U}) {
    prefer(light);
    CHECK(until([&] { return panel == (light != 0 ? light_theme() : dark_theme()).panel; }));
  }
  RegOverridePredefKey(HKEY_CURRENT_USER, nullptr);
  RegCloseKey(user);
  RegDeleteTreeW(HKEY_CURRENT_USER, scratch);
}

}  // namespace
}  // namespace zui::test
