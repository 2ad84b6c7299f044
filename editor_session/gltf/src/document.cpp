#include <zui/base/text.hpp>
#include <zui/gltf/gltf.hpp>

#include "source.hpp"

namespace zui::gltf {
namespace {

std::shared_ptr<const detail::DocumentState> blank_state() {
  auto source = std::make_shared<detail::Source>();
  source->json["asset"]["version"] = "2.0";
  source->json["asset"]["generator"] = "ZUI";
  return std::make_shared<detail::DocumentState>(detail::DocumentState{.source = source});
}

}  // namespace

Document::Document() : state_(blank_state()) {}
Document::Document(std::shared_ptr<const detail::DocumentState> state) : state_(std::move(state)) {}

const std::string& Document::path() const { return state_->path; }
std::span<const std::string> Document::scene_names() const { return state_->source->scene_names; }
std::optional<std::size_t> Document::shown_scene() const { return state_->source->shown_scene; }

bool Document::changed_on_disk() const {
  const std::optional<os::FileStamp> stamp = os::stamp_of(state_->path);
  return stamp && *stamp != state_->stamp;
}

bool has_gltf_extension(const std::string& path) {
  const std::string extension = lower_case(os::extension_of_path(path));
  return extension == ".gltf" || extension == ".glb";
}

}  // namespace zui::gltf
