#include "platform/linux/bus_value.hpp"

#include <algorithm>

#include <dbus/dbus.h>

#include <zui/fonts/detail/decode_utf8.hpp>
#include <zui/fonts/unicode.hpp>

namespace zui::detail {
namespace {

void append_value(DBusMessageIter& to, const BusValue& value) {
  const auto container = [&](int type, const char* contained) {
    DBusMessageIter inner;
    dbus_message_iter_open_container(&to, type, contained, &inner);
    for (const char& byte : value.text) dbus_message_iter_append_basic(&inner, 'y', &byte);
    for (const BusValue& item : value.items) append_value(inner, item);
    dbus_message_iter_close_container(&to, &inner);
  };
  const char* text = value.text.c_str();
  const auto word = static_cast<dbus_uint32_t>(value.number);
  switch (const char code = value.type.front()) {
    case 'a': return container(DBUS_TYPE_ARRAY, &value.type[1]);
    case 'v': return container(DBUS_TYPE_VARIANT, value.items.front().type.c_str());
    case '(': return container(DBUS_TYPE_STRUCT, nullptr);
    case '{': return container(DBUS_TYPE_DICT_ENTRY, nullptr);
    case 's': dbus_message_iter_append_basic(&to, code, static_cast<const void*>(&text)); return;
    default: dbus_message_iter_append_basic(&to, code, &word);
  }
}

BusValue read_items(DBusMessageIter& from) {
  BusValue all;
  for (int type = 0; (type = dbus_message_iter_get_arg_type(&from)) != DBUS_TYPE_INVALID;
       dbus_message_iter_next(&from)) {
    BusValue& item = all.items.emplace_back();
    DBusBasicValue basic{};
    if (dbus_type_is_container(type) != 0) {
      DBusMessageIter inner;
      dbus_message_iter_recurse(&from, &inner);
      BusValue parts = read_items(inner);
      item = type == DBUS_TYPE_VARIANT ? std::move(parts.items.at(0)) : std::move(parts);
    } else if (type == DBUS_TYPE_STRING || type == DBUS_TYPE_OBJECT_PATH) {
      dbus_message_iter_get_basic(&from, &basic);
      item.text = basic.str;
    } else if (type == DBUS_TYPE_UINT32 || type == DBUS_TYPE_INT32 || type == DBUS_TYPE_BOOLEAN) {
      dbus_message_iter_get_basic(&from, &basic);
      item.number = type == DBUS_TYPE_INT32 ? std::int64_t{basic.i32} : std::int64_t{basic.u32};
    }
  }
  return all;
}

}  // namespace

const BusValue& BusValue::at(std::size_t index) const {
  static const BusValue nothing;
  return index < items.size() ? items[index] : nothing;
}

const BusValue& BusValue::find(std::string_view key) const {
  const auto entry =
      std::ranges::find_if(items, [&](const BusValue& item) { return item.at(0).text == key; });
  return entry != items.end() ? entry->at(1) : at(items.size());
}

BusValue bus_string(std::string_view text) {
  BusValue value{"s"};
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = decode_utf8(text, at);
    value.text += to_utf8(code != 0 ? code : U'\uFFFD');
  }
  return value;
}

BusValue bus_bytes(std::string_view bytes) { return {"ay", std::string(bytes) + '\0'}; }
BusValue bus_bool(bool value) { return {.type = "b", .number = value ? 1 : 0}; }
BusValue bus_int(std::int32_t value) { return {.type = "i", .number = value}; }
BusValue bus_uint(std::uint32_t value) { return {.type = "u", .number = value}; }

BusValue bus_struct(std::vector<BusValue> members) {
  std::string type = "(";
  for (const BusValue& member : members) type += member.type;
  return {.type = type + ')', .items = std::move(members)};
}

BusValue bus_array(std::string_view item_type, std::vector<BusValue> items) {
  return {.type = 'a' + std::string(item_type), .items = std::move(items)};
}

BusValue bus_option(std::string_view key, BusValue value) {
  return {.type = "{sv}", .items = {bus_string(key), {.type = "v", .items = {std::move(value)}}}};
}

void append_arguments(DBusMessage* message, const std::vector<BusValue>& arguments) {
  DBusMessageIter to;
  dbus_message_iter_init_append(message, &to);
  for (const BusValue& argument : arguments) append_value(to, argument);
}

BusValue read_arguments(DBusMessage* message) {
  DBusMessageIter from;
  return dbus_message_iter_init(message, &from) != 0 ? read_items(from) : BusValue();
}

}  // namespace zui::detail
