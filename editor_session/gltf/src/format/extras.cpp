#include "extras.hpp"

#include "fields.hpp"

namespace zui::gltf::detail {
namespace {

constexpr int version = 1;

const Json* block_of(const Json& holder) {
  const Json* extras = holder.find("extras");
  return extras ? extras->find("zui") : nullptr;
}

void remove_extra(Json& holder, std::string_view key) {
  Json& extras = holder["extras"];
  Json& block = extras["zui"];
  block.erase(key);
  if (block.members().size() == 1) return erase_within(holder, "extras", "zui");
  if (block.members().size() == 2 && block.find("original") && extras.members().size() == 1) {
    Json original = std::move(block["original"]);
    extras = std::move(original);
  }
}

}  // namespace

bool has_foreign_extras(const Json& holder) {
  const Json* block = block_of(holder);
  if (!block) return false;
  const Json* written = block->find("version");
  return !written || written->number() != version;
}

const Json* find_extra(const Json& holder, std::string_view key) {
  const Json* block = block_of(holder);
  return block && !has_foreign_extras(holder) ? block->find(key) : nullptr;
}

bool set_extra(Json& holder, std::string_view key, std::optional<Json> value) {
  if (has_foreign_extras(holder)) return false;
  if (!value) {
    if (find_extra(holder, key)) remove_extra(holder, key);
    return true;
  }
  std::optional<Json> original;
  if (const Json* extras = holder.find("extras"); extras && !extras->as<Json::Object>()) {
    original = *extras;
  }
  Json& block = holder["extras"]["zui"];
  block["version"] = version;
  if (original) block["original"] = std::move(*original);
  block[key] = std::move(*value);
  return true;
}

}  // namespace zui::gltf::detail
