#include "json.hpp"

#include <utility>

#include "fields.hpp"
#include "os/text.hpp"

namespace zui::gltf::detail {

Json::Json() noexcept = default;
Json::Json(bool value) noexcept : value_(value) {}
Json::Json(std::int64_t value) noexcept : value_(value) {}
Json::Json(double value) noexcept : value_(value) {}
Json::Json(LongInteger value) noexcept : value_(std::move(value)) {}
Json::Json(std::string value) noexcept : value_(std::move(value)) {}
Json::Json(Array value) noexcept : value_(std::move(value)) {}
Json::Json(Object value) noexcept : value_(std::move(value)) {}
Json::Json(Deferred value) noexcept : value_(value) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

std::optional<double> Json::number() const {
  if (const auto* real = as<double>()) return *real;
  if (const auto* whole = as<std::int64_t>()) return static_cast<double>(*whole);
  const auto* longer = as<LongInteger>();
  return longer ? os::read_number(longer->digits) : std::nullopt;
}

std::span<const Json> Json::items() const {
  const auto* array = as<Array>();
  return array ? std::span(*array) : std::span<const Json>();
}

std::span<Json> Json::items() {
  auto* array = std::get_if<Array>(&value_);
  return array ? std::span(*array) : std::span<Json>();
}

std::span<const JsonMember> Json::members() const {
  const auto* object = as<Object>();
  return object ? std::span(*object) : std::span<const JsonMember>();
}

std::span<JsonMember> Json::members() {
  auto* object = std::get_if<Object>(&value_);
  return object ? std::span(*object) : std::span<JsonMember>();
}

const Json* Json::find(std::string_view key) const {
  const std::span<const JsonMember> all = members();
  for (auto member = all.rbegin(); member != all.rend(); ++member) {
    // Most keys differ in their first letter, which spares a call to compare the rest.
    if (!key.empty() && member->key[0] != key[0]) continue;
    if (member->key == key) return &member->value;
  }
  return nullptr;
}

Json* Json::find(std::string_view key) { return const_cast<Json*>(std::as_const(*this).find(key)); }

std::span<const Json> Json::items(std::string_view key) const {
  const Json* array = find(key);
  return array ? array->items() : std::span<const Json>();
}

std::span<Json> Json::items(std::string_view key) {
  Json* array = find(key);
  return array ? array->items() : std::span<Json>();
}

Json& Json::operator[](std::string_view key) {
  if (Json* found = find(key)) return *found;
  if (as<Deferred>()) refuse(*this, "cannot be changed");
  if (!as<Object>()) value_.emplace<Object>();
  return std::get<Object>(value_).emplace_back(JsonMember{std::string(key), {}}).value;
}

void Json::erase(std::string_view key) {
  if (auto* object = std::get_if<Object>(&value_)) {
    std::erase_if(*object, [key](const JsonMember& member) { return member.key == key; });
  }
}

std::size_t Json::append(Json item) {
  if (!as<Array>()) value_.emplace<Array>();
  auto& array = std::get<Array>(value_);
  array.push_back(std::move(item));
  return array.size() - 1;
}

bool Json::operator==(const Json& other) const { return value_ == other.value_; }

}  // namespace zui::gltf::detail
