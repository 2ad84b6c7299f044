#include "fields.hpp"

#include <cmath>

#include <fmt/core.h>

#include "os/text.hpp"

namespace zui::gltf::detail {
namespace {

/// Recursion is bounded by the limit on JSON depth.
bool find_path(const Json& from, const Json* target, std::string& path) {
  if (&from == target) return true;
  const std::span<const Json> items = from.items();
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!find_path(items[i], target, path)) continue;
    path.insert(0, fmt::format("[{}]", i));
    return true;
  }
  for (const JsonMember& member : from.members()) {
    if (!find_path(member.value, target, path)) continue;
    path.insert(0, "." + member.key);
    return true;
  }
  return false;
}

template <class T>
const Json* typed_member(const Json& object, std::string_view key, const char* cause) {
  const Json* value = optional_member(object, key);
  if (value && !value->as<T>()) refuse(*value, cause);
  return value;
}

double to_number(const Json& value) {
  const std::optional<double> number = value.number();
  if (!number) refuse(value, "must be a number");
  return *number;
}

}  // namespace

void refuse(std::string cause) { throw Fault{nullptr, std::move(cause)}; }
void refuse(const Json& where, std::string cause) { throw Fault{&where, std::move(cause)}; }

std::string describe(const Fault& fault, const Json& root) {
  std::string path;
  if (!fault.where || !find_path(root, fault.where, path) || path.empty()) return fault.cause;
  return fmt::format("{}: {}", std::string_view(path).substr(1), fault.cause);
}

std::string in_quotes(std::string_view text) {
  std::size_t length = 160;
  if (text.size() <= length) return fmt::format("\"{}\"", text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80) --length;
  return fmt::format("\"{}...\"", text.substr(0, length));
}

std::size_t to_size(const Json& value) {
  const auto* whole = value.as<std::int64_t>();
  if (whole && *whole >= 0 && *whole <= std::int64_t{1} << 53U) return static_cast<size_t>(*whole);
  const double number = value.number().value_or(-1);
  if (number < 0 || number != std::floor(number))
    refuse(value, "must be a whole number, 0 or more");
  if (number > 0x1p53) refuse(value, "is too large");
  return static_cast<std::size_t>(number);
}

std::size_t to_index(const Json& value, std::string_view table, std::size_t count) {
  const std::size_t index = to_size(value);
  if (index >= count) {
    refuse(value, fmt::format("{} is out of range: \"{}\" has {} {}", index, table, count,
                              count == 1 ? "item" : "items"));
  }
  return index;
}

const Json* optional_member(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  return value && !value->as<std::monostate>() ? value : nullptr;
}

const Json& required_member(const Json& object, std::string_view key) {
  const Json* value = optional_member(object, key);
  if (!value) refuse(object, fmt::format("\"{}\" is missing", key));
  return *value;
}

const Json& object_at(const Json& object, std::string_view key) {
  static const Json empty{Json::Object()};
  const Json* value = typed_member<Json::Object>(object, key, "must be an object");
  return value ? *value : empty;
}

std::span<const Json> array_at(const Json& object, std::string_view key) {
  const Json* value = typed_member<Json::Array>(object, key, "must be an array");
  return value ? value->items() : std::span<const Json>();
}

std::span<const Json> objects_at(const Json& object, std::string_view key) {
  const std::span<const Json> items = array_at(object, key);
  for (const Json& item : items) {
    if (!item.as<Json::Object>()) refuse(item, "must be an object");
  }
  return items;
}

const Json* extension_of(const Json& object, std::string_view name) {
  const Json* all = typed_member<Json::Object>(object, "extensions", "must be an object");
  return all ? typed_member<Json::Object>(*all, name, "must be an object") : nullptr;
}

std::string_view text_at(const Json& object, std::string_view key, std::string_view fallback) {
  const Json* value = typed_member<std::string>(object, key, "must be a string");
  return value ? std::string_view(*value->as<std::string>()) : fallback;
}

bool flag_at(const Json& object, std::string_view key, bool fallback) {
  const Json* value = typed_member<bool>(object, key, "must be true or false");
  return value ? *value->as<bool>() : fallback;
}

double number_at(const Json& object, std::string_view key, double fallback) {
  const Json* value = optional_member(object, key);
  return value ? to_number(*value) : fallback;
}

float float_at(const Json& object, std::string_view key, float fallback) {
  const auto number = static_cast<float>(number_at(object, key, fallback));
  if (!std::isfinite(number)) refuse(required_member(object, key), "is too large");
  return number;
}

std::size_t size_at(const Json& object, std::string_view key) {
  return to_size(required_member(object, key));
}

std::size_t size_at(const Json& object, std::string_view key, std::size_t fallback) {
  const Json* value = optional_member(object, key);
  return value ? to_size(*value) : fallback;
}

std::optional<std::size_t> index_at(const Json& object, std::string_view key,
                                    std::string_view table, std::size_t count) {
  const Json* value = optional_member(object, key);
  if (!value) return std::nullopt;
  return to_index(*value, table, count);
}

void read_numbers(const Json& array, std::span<double> numbers) {
  const std::span<const Json> items = array.items();
  if (items.size() != numbers.size()) {
    refuse(array, fmt::format("must be an array of {} numbers", numbers.size()));
  }
  for (std::size_t i = 0; i < items.size(); ++i) numbers[i] = to_number(items[i]);
}

Json from_float(float value) {
  const double shortest = os::as_written(value);
  // Readers round twice, through a double, which on rare values ends on a neighbouring float.
  return static_cast<float>(shortest) == value ? shortest : double{value};
}

Json from_floats(std::span<const float> values) {
  Json array;
  for (const float value : values) array.append(from_float(value));
  return array;
}

Json from_doubles(std::span<const double> values) {
  return Json::Array(values.begin(), values.end());
}

void set_list(Json& object, std::string_view key, Json::Array items) {
  if (items.empty()) {
    object.erase(key);
  } else {
    object[key] = std::move(items);
  }
}

void erase_within(Json& object, std::string_view holder, std::string_view key) {
  Json* held = object.find(holder);
  if (!held || !held->find(key)) return;
  held->erase(key);
  if (held->members().empty()) object.erase(holder);
}

}  // namespace zui::gltf::detail
