#pragma once

// What a program does around one UI frame, for each toolkit: input in, draw data copied out.

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <zui/fonts/text_engine.hpp>
#include <zui/render_data/triangles.hpp>
#include <zui/ui/context.hpp>

struct ImGuiContext;
struct ImTextureData;

namespace zui::bench {

constexpr PixelVec screen{3840, 2160};
/// Dear ImGui's default padding of a window and spacing in a row, which ZUI's screens copy.
constexpr float spacing = 8;

/// "Dear ImGui" and the version of the library that was loaded.
std::string imgui_name();

/// A row that is in view, at least in part.
struct ShownRow {
  int number = 0;  ///< The first number in the row's first label.
  float top = 0;   ///< Of that label.
};

/// A window in either toolkit, so that a workload's input and checks are written once for both.
class Host {
 public:
  virtual ~Host() = default;

  virtual void move_pointer(Vec2d position) = 0;
  virtual void button(bool down) = 0;
  /// Turns the wheel by as much as scrolls this far down.
  virtual void scroll(float pixels) = 0;
  virtual void key(Key key, bool down) = 0;
  virtual void type(char character) = 0;
  /// Runs a frame on the input so far, and returns the bytes that it copied to the upload buffer.
  virtual std::size_t frame() = 0;

  /// Throws unless `count` rows are in view, numbered from `first` on and `height` apart.
  void expect_rows(int first, int count, float height);
  /// Throws, naming the toolkit and the claim, unless it `holds`.
  void expect(bool holds, std::string_view claim) const;

 protected:
  explicit Host(std::string name);
  virtual std::vector<ShownRow> shown_rows() = 0;
  void upload(std::span<const std::byte> bytes);
  /// Returns the bytes uploaded since the last call.
  std::size_t finish_upload();

 private:
  std::string name_;
  /// Aligned as mapped memory is. On AMD processors a copy takes ten times as long if it ends up
  /// just past its source's place in a page, as it often does between two vectors.
  struct alignas(4096) Page {
    std::array<std::byte, 4096> bytes;
  };
  std::vector<Page> buffer_;
  std::size_t used_ = 0;
};

class ZuiHost final : public Host {
 public:
  /// With `triangles`, each frame is tessellated, and those are uploaded in place of its quads.
  explicit ZuiHost(UiFunction body, bool triangles = false);

  void move_pointer(Vec2d position) override;
  void button(bool down) override;
  void scroll(float pixels) override;
  void key(Key key, bool down) override;
  void type(char character) override;
  /// Throws if the frame reports a diagnostic or leaves input queued.
  std::size_t frame() override;

 private:
  std::vector<ShownRow> shown_rows() override;
  std::size_t upload_triangles(const TriangleFrame& frame);

  UiFunction body_;
  Context context_;
  std::optional<Tessellator> tessellator_;
  Seconds now_{};
};

/// Dear ImGui in its default style, with one of ZUI's fonts at the size of ZUI's theme.
class ImGuiHost final : public Host {
 public:
  using Body = std::function<void(ImGuiHost&)>;

  /// `body` runs in a window that fills the screen.
  explicit ImGuiHost(Body body, FontId font = FontId::Regular);

  void move_pointer(Vec2d position) override;
  void button(bool down) override;
  void scroll(float pixels) override;
  void key(Key key, bool down) override;
  void type(char character) override;
  std::size_t frame() override;
  /// Runs a frame up to ImGui::Render(), and leaves its draw data to a renderer.
  void declare();

  /// Dear ImGui keeps no widgets to look at, so a body calls this after each row's first label.
  void note_row(int number) {
    if (noted_ != nullptr) note_if_visible(number);
  }

 private:
  std::vector<ShownRow> shown_rows() override;
  void note_if_visible(int number);
  void serve(ImTextureData& texture);

  Body body_;
  std::shared_ptr<ImGuiContext> context_;
  float font_size_;
  std::vector<ShownRow>* noted_ = nullptr;
};

/// Where the pointer is in a frame, within `width` from the left: nearly always on a new widget.
Vec2d wandering_pointer(int frame, double width = screen.x);

}  // namespace zui::bench
