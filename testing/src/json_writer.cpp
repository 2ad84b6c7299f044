#include <cmath>

#include <zui/testing/json_writer.hpp>

#include "words.hpp"

namespace zui::testing {

void JsonWriter::object(FunctionRef<void()> fields) { enclose("{", fields, '}'); }

void JsonWriter::array(FunctionRef<void()> items) { enclose("[", items, ']'); }

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ": ";
  after_value_ = false;
  return *this;
}

void JsonWriter::value(double number) {
  write(std::isfinite(number) ? detail::spell(number) : "null");
}

void JsonWriter::value(float number) {
  write(std::isfinite(number) ? detail::spell(number) : "null");
}

void JsonWriter::value(std::string_view text) { write(detail::in_quotes(text)); }

void JsonWriter::write(std::string_view token) {
  if (after_value_) text_ += ", ";
  text_ += token;
  after_value_ = true;
}

void JsonWriter::enclose(std::string_view open, FunctionRef<void()> body, char close) {
  write(open);
  after_value_ = false;
  body();
  text_ += close;
  after_value_ = true;
}

}  // namespace zui::testing
