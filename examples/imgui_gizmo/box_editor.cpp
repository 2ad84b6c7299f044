#include "box_editor.hpp"

#include <algorithm>
#include <utility>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <imgui.h>

namespace {

namespace gizmo = zui::gizmo;

// Dear ImGui 1.87 began to take its own key names directly.
#if IMGUI_VERSION_NUM < 18700
bool pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key)); }
#else
bool pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key); }
#endif

/// The view, from the two matrices that an engine already has.
zui::Result<gizmo::View> window_view() {
  const zui::Rectd window{0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
  if (window.empty()) return zui::fail("The window is minimised.");
  const glm::dmat4 view = glm::lookAt(glm::dvec3{5, 5, 9}, glm::dvec3{0}, glm::dvec3{0, 1, 0});
  const glm::dmat4 projection = glm::perspective(0.7, window.width / window.height, 0.1, 100.0);
  return gizmo::camera_from_matrices(view, projection).map([&](const zui::Camera& camera) {
    return gizmo::View{camera, window};
  });
}

void draw_line(const gizmo::View& view, const glm::dvec3& from, const glm::dvec3& to, ImU32 color) {
  const auto a = zui::project(view.camera, view.viewport, from);
  const auto b = zui::project(view.camera, view.viewport, to);
  if (!a || !b) return;
  const auto point = [](zui::Vec2 p) { return ImVec2{p.x, p.y}; };
  ImGui::GetBackgroundDrawList()->AddLine(point(a->as<float>()), point(b->as<float>()), color);
}

template <class Enum>
void combo(const char* label, Enum& value, const char* names) {
  int index = static_cast<int>(value);
  if (ImGui::Combo(label, &index, names)) value = static_cast<Enum>(index);
}

}  // namespace

BoxEditor::BoxEditor()
    : boxes_{{.translation = {-2, 0.5, 0}},
             {.translation = {2, 0.5, 0}},
             {.translation = {0, 1, -3}, .scale = {1, 2, 1}}} {}

void BoxEditor::frame(bool window_focused) {
  panel();
  const zui::Result<gizmo::View> view = window_view();
  if (!view) return take(gizmo_.cancel());
  run_gizmo(*view, window_focused);
  draw_boxes(*view);
  draw_gizmo();
}

void BoxEditor::run_gizmo(const gizmo::View& view, bool window_focused) {
  std::vector<gizmo::Target> targets;
  targets.reserve(selection_.size());
  for (const std::size_t i : selection_) {
    const zui::Bounds unit_box{glm::dvec3{-0.5}, glm::dvec3{0.5}};
    targets.push_back({.id = gizmo::TargetId{i},
                       .local = boxes_[i],
                       .bounds = zui::transform_bounds(zui::to_matrix(boxes_[i]), unit_box)});
  }
  if (const auto set = gizmo_.set_targets(targets); !set) {
    ImGui::SetTooltip("%s", set.error().message.c_str());
  }

  const ImGuiIO& io = ImGui::GetIO();
  std::string typed = pressed(ImGuiKey_Backspace) ? "\b" : "";
  for (const ImWchar character : io.InputQueueCharacters) {
    if (character < 128) typed += static_cast<char>(character);
  }
  const gizmo::Input input{.pointer = {io.MousePos.x, io.MousePos.y},
                           .blocked = io.WantCaptureMouse,
                           .pressed = ImGui::IsMouseClicked(ImGuiMouseButton_Left),
                           .down = ImGui::IsMouseDown(ImGuiMouseButton_Left),
                           .ctrl = io.KeyCtrl,
                           .shift = io.KeyShift,
                           .typed = typed,
                           .confirm = pressed(ImGuiKey_Enter),
                           .cancel = pressed(ImGuiKey_Escape) ||
                                     ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                                     !window_focused};
  take(gizmo_.update(view, input, settings_));
}

void BoxEditor::take(const gizmo::Edit& edit) {
  if (edit.phases.changed) {
    for (std::size_t i = 0; i < edit.ids.size(); ++i) {
      boxes_[static_cast<std::size_t>(edit.ids[i])] = edit.after[i];
    }
  }
  if (edit.phases.committed) {
    undo_.push_back({{edit.ids.begin(), edit.ids.end()}, {edit.before.begin(), edit.before.end()}});
    redo_.clear();
  }
}

void BoxEditor::travel(std::vector<Step>& from, std::vector<Step>& to) {
  // During a drag, undo and redo cancel it and do nothing else.
  if (gizmo_.active()) return take(gizmo_.cancel());
  if (from.empty()) return;
  Step& step = to.emplace_back(std::move(from.back()));
  from.pop_back();
  for (std::size_t i = 0; i < step.ids.size(); ++i) {
    std::swap(boxes_[static_cast<std::size_t>(step.ids[i])], step.transforms[i]);
  }
}

void BoxEditor::panel() {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetNextWindowPos({12, 12}, ImGuiCond_Once);
  ImGui::Begin("Boxes", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
  combo("Tool", settings_.tool, "Select\0Translate\0Rotate\0Scale\0All\0");
  combo("Space", settings_.space, "World\0Local\0");
  combo("Pivot", settings_.pivot, "Active\0Median\0Bounds\0Individual\0World origin\0");
  ImGui::Checkbox("Snap", &settings_.snap.enabled);
  ImGui::Separator();
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    bool selected = std::ranges::count(selection_, i) > 0;
    if (!ImGui::Checkbox(("Box " + std::to_string(i + 1)).c_str(), &selected)) continue;
    std::erase(selection_, i);
    if (selected) selection_.push_back(i);
  }
  ImGui::Separator();
  const bool ctrl_z = io.KeyCtrl && pressed(ImGuiKey_Z);
  if (ImGui::Button("Undo") || (ctrl_z && !io.KeyShift)) travel(undo_, redo_);
  ImGui::SameLine();
  if (ImGui::Button("Redo") || (ctrl_z && io.KeyShift)) travel(redo_, undo_);
  ImGui::End();
}

void BoxEditor::draw_boxes(const gizmo::View& view) const {
  for (int i = -5; i <= 5; ++i) {
    draw_line(view, {i, 0, -5}, {i, 0, 5}, IM_COL32(136, 144, 160, 50));
    draw_line(view, {-5, 0, i}, {5, 0, i}, IM_COL32(136, 144, 160, 50));
  }
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    const bool selected = std::ranges::count(selection_, i) > 0;
    const ImU32 color = selected ? IM_COL32(255, 162, 58, 255) : IM_COL32(160, 166, 178, 255);
    const glm::dmat4 world = zui::to_matrix(boxes_[i]);
    const auto corner = [&](int bits) {
      return glm::dvec3(world *
                        glm::dvec4(glm::dvec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5, 1));
    };
    for (int bits = 0; bits < 8; ++bits) {
      for (const int axis : {1, 2, 4}) {
        if ((bits & axis) == 0) draw_line(view, corner(bits), corner(bits | axis), color);
      }
    }
  }
}

void BoxEditor::draw_gizmo() {
  gizmo_.draw(triangles_, ImGui::GetIO().DisplayFramebufferScale.x);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto count = static_cast<int>(triangles_.size());
  list.PrimReserve(count, count);
  const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
  for (const auto& [position, color] : triangles_) {
    list.PrimVtx({position.x, position.y}, white, IM_COL32(color.r, color.g, color.b, color.a));
  }

  if (const auto measurement = gizmo_.measurement()) {
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(measurement->text.c_str());
    for (const std::string& warning : measurement->warnings) {
      ImGui::TextUnformatted(warning.c_str());
    }
    ImGui::EndTooltip();
  }
}
