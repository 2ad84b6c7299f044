#include <algorithm>

#include <zui/editor_session/components.hpp>

#include "scene/scene_data.hpp"

namespace zui {

Result<> ComponentRegistry::add(std::shared_ptr<const ComponentKind> kind) {
  if (!kind || kind->name().empty()) return fail("A component needs a name");
  const std::string name = "The component \"" + std::string(kind->name()) + "\"";
  const std::type_info& type = kind->type();
  if (find(kind->name()) != nullptr) return fail(name + " is already registered");
  if (find(type) != nullptr) return fail(name + " has a type that is already registered");
  if (type == typeid(NameComponent) || type == typeid(Trs) || type == typeid(MeshComponent) ||
      detail::is_built_in_sparse(type)) {
    return fail(name + " has a built-in type");
  }
  kinds_.push_back(std::move(kind));
  return {};
}

const ComponentKind* ComponentRegistry::find(std::string_view name) const {
  const auto found = std::ranges::find(kinds_, name, &ComponentKind::name);
  return found == kinds_.end() ? nullptr : found->get();
}

const ComponentKind* ComponentRegistry::find(const std::type_info& type) const {
  const auto found =
      std::ranges::find_if(kinds_, [&](const auto& kind) { return kind->type() == type; });
  return found == kinds_.end() ? nullptr : found->get();
}

}  // namespace zui
