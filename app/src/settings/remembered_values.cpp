#include "settings/remembered_values.hpp"

#include <algorithm>
#include <utility>

#include <zui/base/text.hpp>
#include <zui/ui/state.hpp>

namespace zui::detail {
namespace {

constexpr std::string_view values_signature = "zui-values";

/// The state of a box that has called remember() before.
struct HasRemembered {
  bool called = false;
};

}  // namespace

Result<> RememberedValues::parse(std::string_view text) {
  if (text.size() > max_bytes) return fail("it is longer than 4 MiB");
  SettingsReader reader(text);
  reader.heading(values_signature, 1, "a list of remembered values");
  decltype(values_) read;
  std::size_t line = 0;
  for (std::string_view next; !(next = SettingsReader(reader).word()).empty();) {
    for (; text.data() <= next.data(); ++line) take_line(text);
    std::string name = reader.text();
    read[std::move(name)] = {std::string(reader.rest_of_line()), line};
  }
  return reader.status().map([&] { values_ = std::move(read); });
}

std::string RememberedValues::text() const {
  std::string text = std::string(values_signature) + " 1\n";
  for (const auto& [name, value] : values_) {
    if (value.stored.empty()) continue;
    SettingsWriter writer(text);
    writer.text(name);
    writer.word(value.stored);
    text += '\n';
  }
  return text;
}

void RememberedValues::spell(const Variable& variable) {
  words_.clear();
  SettingsWriter writer(words_);
  variable.write(writer);
}

bool RememberedValues::had_other_name(const Variable& variable, std::uint64_t pass) const {
  return std::ranges::any_of(values_, [&](const auto& entry) {
    const Value& other = entry.second;
    return other.address == variable.address && other.pass > pass && other.pass < pass_ &&
           other.site.file == variable.site.file && other.site.line == variable.site.line;
  });
}

Result<bool> RememberedValues::restore(Ui& ui, const Variable& variable, Value& value) {
  const std::string& wanted = value.stored.empty() ? *value.initial : value.stored;
  value.latest = words_;
  if (wanted == words_) return false;
  // The blank lines make a fault name its line in the file.
  const std::string text = std::string(value.line - 1, '\n') + wanted;
  SettingsReader reader(text);
  variable.read(reader);
  spell(variable);
  if (std::exchange(value.latest, words_) != words_) ui.request_pass(variable.site);
  return reader.status().map([] { return false; });
}

Result<bool> RememberedValues::exchange(Ui& ui, const Variable& variable) {
  auto found = values_.find(variable.name);
  if (found == values_.end()) found = values_.emplace(variable.name, Value{}).first;
  Value& value = found->second;
  const std::uint64_t last_pass = std::exchange(value.pass, pass_);
  if (last_pass == pass_ && value.address != variable.address) {
    ui.diagnose("two variables are remembered as \"" + found->first + '"', variable.site);
    return false;
  }
  const bool same_variable =
      std::exchange(value.address, variable.address) == variable.address && last_pass + 1 >= pass_;
  const bool same_box = std::exchange(state<HasRemembered>(ui, variable.name).called, true);

  value.site = variable.site;
  spell(variable);
  if (!value.initial) value.initial = words_;
  // A box that comes back brings its state back at its default, which is no choice of the user's.
  if (!same_variable && !same_box && words_ == *value.initial) return restore(ui, variable, value);
  if (words_ == value.latest) return false;
  // With a name for each document, the variable still holds the value of the last one.
  if (!same_variable && had_other_name(variable, last_pass)) return restore(ui, variable, value);
  value.stored = value.latest = words_;
  return true;
}

}  // namespace zui::detail
