#include <imgui.h>

#include <zui/ui/widgets/choices.hpp>

#include "embed/guest.hpp"

namespace zui::test {
namespace {

/// A Dear ImGui program of two windows, one of which has moved over to ZUI.
class Mixed {
 public:
  Mixed() : imgui_(ImGui::CreateContext()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {400, 300};
    io.Fonts->Build();
    for (int warm_up = 0; warm_up < 3; ++warm_up) frame();
  }
  Mixed(const Mixed&) = delete;
  Mixed& operator=(const Mixed&) = delete;
  ~Mixed() { ImGui::DestroyContext(imgui_); }

  // Both hear of every event, as they do through chained callbacks.
  void move(Vec2d to) {
    ImGui::GetIO().MousePos = {static_cast<float>(to.x), static_cast<float>(to.y)};
    send(PointerMoveEvent{to});
  }
  void button(bool down) {
    ImGui::GetIO().MouseDown[0] = down;
    send(ButtonEvent{.down = down});
  }
  void type(const char* text) {
    ImGui::GetIO().AddInputCharactersUTF8(text);
    send(TextEvent{text});
  }
  void drag(Vec2d from, Vec2d to) {
    move(from);
    button(true);
    move(to);
    button(false);
  }
  void click(Vec2d at) { drag(at, at); }

  std::array<char, 16> old_text{};
  float old_value = 0;
  int old_clicks = 0;
  bool old_popup = false;
  Vec2d old_field;
  Vec2d old_slider;
  Vec2d old_button;
  Vec2d old_opener;

  std::string text;
  float value = 0;
  std::size_t kind = 0;
  Guest guest{[this](Ui& ui) {
    filled(ui, [&] {
      text_field(ui, "Name", text, {.label = LabelPlace::Hidden});
      slider(ui, "Value", value, {.label = LabelPlace::Hidden, .min = 0, .max = 1});
      combo(ui, "Kind", kind, {"Stone", "Wood", "Glass"}, {.label = LabelPlace::Hidden});
    });
  }};

 private:
  static Vec2d last_item() {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    return Vec2{low.x + high.x, low.y + high.y}.as<double>() * 0.5;
  }

  void send(decltype(Event::what) what) {
    guest.context.push_event({guest.input.now, std::move(what)});
    frame();
    frame();
  }

  void old_window() {
    ImGui::SetNextWindowPos({0, 120});
    ImGui::SetNextWindowSize({200, 170});
    ImGui::Begin("Old");
    old_clicks += ImGui::Button("Count", {180, 40}) ? 1 : 0;
    old_button = last_item();
    ImGui::InputText("##text", old_text.data(), old_text.size());
    old_field = last_item();
    ImGui::SliderFloat("##value", &old_value, 0, 1);
    old_slider = last_item();
    if (ImGui::Button("More")) ImGui::OpenPopup("More");
    old_opener = last_item();
    old_popup = ImGui::BeginPopup("More");
    if (old_popup) ImGui::EndPopup();
    ImGui::End();
  }

  // This is the recipe of docs/embedding.md.
  void frame() {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags &= ~ImGuiConfigFlags_NoMouse;
    if (guest.output != nullptr && guest.output->wants_pointer) {
      io.ConfigFlags |= ImGuiConfigFlags_NoMouse;
    }
    ImGui::NewFrame();
    old_window();
    ImGui::SetNextWindowPos({0, 0}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({200, 112}, ImGuiCond_Once);
    ImGui::Begin("Moved over");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::End();
    guest.input.area = Rect{corner.x, corner.y, room.x, room.y};
    guest.input.withhold_pointer = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
    guest.input.withhold_keyboard = io.WantTextInput;
    ImGui::Render();
    guest.run();
  }

  ImGuiContext* imgui_;
};

TEST_CASE("beside Dear ImGui, typing goes to the field that was clicked last") {
  Mixed mixed;
  mixed.click(mixed.guest.center("Name"));
  mixed.type("a");
  mixed.click(mixed.old_field);
  mixed.type("b");
  mixed.click(mixed.guest.center("Name"));
  mixed.type("c");
  CHECK(mixed.text == "ac");
  CHECK(std::string(mixed.old_text.data()) == "b");
}

TEST_CASE("beside Dear ImGui, a drag stays where it began, and the panel follows its window") {
  Mixed mixed;
  mixed.drag(mixed.old_slider, mixed.guest.center("Value") + Vec2d{80, 0});
  CHECK(mixed.old_value == 1);
  CHECK(mixed.value == 0);
  mixed.drag(mixed.guest.center("Value"), {399, mixed.old_slider.y});
  CHECK(mixed.value == 1);
  mixed.drag(mixed.guest.center("Value"), mixed.old_button);
  CHECK(mixed.old_clicks == 0);

  const Vec2d before = mixed.guest.center("Name");
  mixed.drag({100, 8}, {290, 48});
  CHECK(mixed.guest.center("Name") == before + Vec2d{190, 40});
}

TEST_CASE("beside Dear ImGui, either side's popup keeps a click from the other") {
  Mixed mixed;
  mixed.click(mixed.guest.center("Kind"));
  const Vec2d glass{mixed.old_button.x, mixed.guest.center("Glass").y};
  REQUIRE(std::abs(glass.y - mixed.old_button.y) < 20);
  mixed.click(glass);
  CHECK(mixed.kind == 2);
  CHECK(mixed.old_clicks == 0);
  mixed.click(glass);
  CHECK(mixed.old_clicks == 1);

  mixed.click(mixed.old_opener);
  REQUIRE(mixed.old_popup);
  mixed.click(mixed.guest.center("Value"));
  CHECK_FALSE(mixed.old_popup);
  CHECK(mixed.value == 0);
}

}  // namespace
}  // namespace zui::test
