#include "support/catch.hpp"

#ifdef ZUI_HAS_IMGUI_EXAMPLE

#include <imgui.h>

#include "box_editor.hpp"

namespace {

using zui::Vec2d;
using zui::gizmo::Handle;

/// The example in a Dear ImGui context that has no window.
class Headless {
 public:
  Headless() : context_(ImGui::CreateContext()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1100, 700};
    io.Fonts->Build();
#if IMGUI_VERSION_NUM < 18700
    for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = key;
#endif
    frame();
    frame();
  }
  ~Headless() { ImGui::DestroyContext(context_); }
  Headless(const Headless&) = delete;
  Headless& operator=(const Headless&) = delete;

  void frame(bool focused = true) {
    ImGui::NewFrame();
    editor.frame(focused);
    ImGui::Render();
  }
  void mouse(Vec2d at, bool down) {
    ImGui::GetIO().MousePos = {at.as<float>().x, at.as<float>().y};
    ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] = down;
    frame();
  }
  void tap(ImGuiKey key, bool ctrl = false, bool shift = false) {
    ImGuiIO& io = ImGui::GetIO();
    for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
      io.KeysDown[key] = down;
      io.KeyCtrl = down && ctrl;
      io.KeyShift = down && shift;
#else
      io.AddKeyEvent(ImGuiMod_Ctrl, down && ctrl);
      io.AddKeyEvent(ImGuiMod_Shift, down && shift);
      io.AddKeyEvent(key, down);
#endif
      frame();
    }
  }
  /// Presses move-x and drags it to the right. Returns where the pointer is.
  Vec2d begin_drag() {
    const Vec2d grab = editor.gizmo().grab_point(Handle::MoveX).value();
    mouse(grab, false);
    mouse(grab, true);
    mouse(grab + Vec2d{60, 0}, true);
    return grab + Vec2d{60, 0};
  }

  BoxEditor editor;

 private:
  ImGuiContext* context_;
};

}  // namespace

TEST_CASE("The ImGui example drags its selected boxes together, as one undo step") {
  Headless app;
  const auto before = app.editor.boxes();
  app.mouse(app.begin_drag(), false);
  const auto after = app.editor.boxes();
  CHECK(after[0].translation.x > -1.5);
  CHECK(after[1].translation.x - after[0].translation.x == Approx(4));
  CHECK(after[2] == before[2]);
  CHECK(app.editor.undo_steps() == 1);

  app.tap(ImGuiKey_Z, true);
  CHECK(app.editor.boxes() == before);
  app.tap(ImGuiKey_Z, true, true);
  CHECK(app.editor.boxes() == after);
}

TEST_CASE("The ImGui example takes a typed distance") {
  Headless app;
  app.begin_drag();
  ImGui::GetIO().AddInputCharactersUTF8("-1,57");
  app.frame();
  app.tap(ImGuiKey_Backspace);
  app.tap(ImGuiKey_Enter);
  CHECK(app.editor.boxes()[0].translation.x == -3.5);
  CHECK(app.editor.undo_steps() == 1);
}

TEST_CASE("The ImGui example cancels a drag on Escape, undo and loss of focus") {
  Headless app;
  const auto before = app.editor.boxes();
  const Vec2d pointer = app.begin_drag();
  REQUIRE(app.editor.boxes() != before);
  SECTION("Escape") { app.tap(ImGuiKey_Escape); }
  SECTION("undo") { app.tap(ImGuiKey_Z, true); }
  SECTION("focus") { app.frame(false); }
  app.mouse(pointer, false);
  CHECK(app.editor.boxes() == before);
  CHECK(app.editor.undo_steps() == 0);
}

TEST_CASE("The ImGui example draws the hovered handle in yellow") {
  Headless app;
  const auto shows_yellow = [] {
    bool found = false;
    for (const ImDrawVert& vertex : ImGui::GetDrawData()->CmdLists[0]->VtxBuffer) {
      found = found || vertex.col == IM_COL32(0xFF, 0xD8, 0x3D, 0xFF);
    }
    return found;
  };
  CHECK_FALSE(shows_yellow());
  app.mouse(app.editor.gizmo().grab_point(Handle::MoveY).value(), false);
  CHECK(shows_yellow());
}

#else

TEST_CASE("The ImGui example") { zui::test::skip("the examples or Dear ImGui are not built"); }

#endif
