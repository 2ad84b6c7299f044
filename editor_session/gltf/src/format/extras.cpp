#include "extras.hpp"

#include "fields.hpp"

namespace zui::gltf::detail {
namespace {

constexpr int version = 1;

const Json* block_of(const Json& holder, std::string_view name) {
  const Json* extras = holder.find("extras");
  return extras ? extras->find(name) : nullptr;
}

std::string_view own_name(const Json& holder) {
  return has_foreign_extras(holder) ? "zui1" : "zui";
}

void remove_extra(Json& holder, std::string_view key) {
  const std::string_view name = own_name(holder);
  Json& extras = holder["extras"];
  Json& block = extras[name];
  block.erase(key);
  if (block.members().size() == 1) return erase_within(holder, "extras", name);
  if (block.members().size() == 2 && block.find("original") && extras.members().size() == 1) {
    Json original = std::move(block["original"]);
    extras = std::move(original);
  }
}

}  // namespace

bool has_foreign_extras(const Json& holder) {
  const Json* block = block_of(holder, "zui");
  if (!block) return false;
  const Json* written = block->find("version");
  return !written || written->number() != version;
}

const Json* find_extra(const Json& holder, std::string_view key) {
  const Json* block = block_of(holder, own_name(holder));
  return block ? block->find(key) : nullptr;
}

void set_extra(Json& holder, std::string_view key, std::optional<Json> value) {
  if (!value) {
    if (find_extra(holder, key)) remove_extra(holder, key);
    return;
  }
  std::optional<Json> original;
  if (const Json* extras = holder.find("extras"); extras && !extras->as<Json::Object>()) {
    original = *extras;
  }
  const std::string_view name = own_name(holder);
  Json& block = holder["extras"][name];
  block["version"] = version;
  if (original) block["original"] = std::move(*original);
  block[key] = std::move(*value);
}

}  // namespace zui::gltf::detail
