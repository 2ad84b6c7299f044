// A table's layout as a remembered value, by the names of its columns:
//
//     [ "Name" 200 shown ascending 2 "Size" 0 shown descending 1 "Note" 0 hidden unsorted ]

#include <algorithm>
#include <utility>

#include <zui/app/remember.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/data_table.hpp>

namespace zui {
namespace {

using Columns = std::span<const TableColumn>;

constexpr int max_width = 16384;
constexpr int max_columns = 16384;

/// What the last call saw, for when the program changes its columns as it runs.
struct SeenLayout {
  std::vector<std::string> names;
  std::string words;
  /// Scratch memory.
  std::vector<ColumnLayout> order;
  std::vector<bool> placed;
};

/// The order that table() makes of the layout, so that its doing so does not count as a change.
void complete(const TableLayout& layout, Columns columns, SeenLayout& seen) {
  seen.order.clear();
  seen.placed.assign(columns.size(), false);
  const auto add = [&](const ColumnLayout& entry, bool frozen) {
    if (entry.column >= columns.size() || seen.placed[entry.column]) return;
    if (columns[entry.column].frozen != frozen) return;
    seen.placed[entry.column] = true;
    seen.order.push_back(entry);
  };
  for (const bool frozen : {true, false}) {
    for (const ColumnLayout& entry : layout.columns) add(entry, frozen);
    for (std::size_t column = 0; column < columns.size(); ++column) add({column}, frozen);
  }
}

void write_sort(SettingsWriter& writer, const TableLayout& layout, std::size_t column) {
  for (std::size_t rank = 0; layout.sort && rank <= layout.then_by.size(); ++rank) {
    const TableSort& by = rank == 0 ? *layout.sort : layout.then_by[rank - 1];
    if (by.column != column) continue;
    writer.word(by.descending ? "descending" : "ascending");
    return write_setting(writer, rank + 1);
  }
  writer.word("unsorted");
}

void write_layout(SettingsWriter& writer, const TableLayout& layout, Columns columns,
                  SeenLayout& seen) {
  complete(layout, columns, seen);
  writer.word("[");
  for (const ColumnLayout& entry : seen.order) {
    writer.text(columns[entry.column].name);
    write_setting(writer, entry.width > 0 ? std::min<float>(entry.width, max_width) : 0.0F);
    writer.word(entry.hidden ? "hidden" : "shown");
    write_sort(writer, layout, entry.column);
  }
  writer.word("]");
}

struct StoredColumn {
  std::string name;
  float width = 0;
  bool hidden = false;
  /// Its place in the sort, from 1, or 0.
  double rank = 0;
  bool descending = false;
};

std::vector<StoredColumn> read_columns(SettingsReader& reader) {
  std::vector<StoredColumn> stored;
  if (reader.word() != "[") reader.expected("[");
  while (reader.status() && SettingsReader(reader).word() != "]") {
    StoredColumn& column = stored.emplace_back();
    if (stored.size() > max_columns) reader.refuse("there are too many columns");
    column.name = reader.text();
    column.width = static_cast<float>(reader.number(0, max_width));
    const std::string_view visibility = reader.word();
    column.hidden = visibility == "hidden";
    if (!column.hidden && visibility != "shown") reader.expected("shown or hidden");
    const std::string_view order = reader.word();
    if (order == "unsorted") continue;
    column.descending = order == "descending";
    if (!column.descending && order != "ascending") {
      reader.expected("ascending, descending or unsorted");
    }
    column.rank = reader.number(1, max_columns);
  }
  reader.word();
  return stored;
}

/// `defaults` has every column. One that was not stored goes after its neighbour there.
void apply_stored(std::span<const StoredColumn> stored, Columns columns,
                  std::span<const ColumnLayout> defaults, TableLayout& layout) {
  std::vector<ColumnLayout> order;
  std::vector<std::pair<double, TableSort>> sorts;
  std::vector<bool> placed(columns.size());
  for (const StoredColumn& entry : stored) {
    std::size_t at = 0;
    while (at < columns.size() && (placed[at] || columns[at].name != entry.name)) ++at;
    if (at == columns.size()) continue;
    placed[at] = true;
    order.push_back({at, entry.width, entry.hidden && columns[at].hideable});
    if (entry.rank == 0 || !columns[at].sortable) continue;
    sorts.emplace_back(entry.rank, TableSort{at, entry.descending});
  }
  auto next = order.begin();
  for (const ColumnLayout& entry : defaults) {
    next = placed[entry.column] ? std::ranges::find(order, entry.column, &ColumnLayout::column)
                                : order.insert(next, entry);
    ++next;
  }
  layout.columns = std::move(order);
  if (sorts.empty()) return;
  std::ranges::sort(sorts, {},
                    [](const auto& by) { return std::pair(by.first, by.second.column); });
  layout.sort = sorts.front().second;
  layout.then_by.clear();
  for (const auto& by : std::span(sorts).subspan(1)) layout.then_by.push_back(by.second);
  layout.needs_sort = true;
}

/// Whether columns have come, gone or changed places, and were not just renamed.
bool have_moved(std::span<const std::string> names, Columns columns) {
  if (names.size() != columns.size()) return true;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (names[at] != columns[at].name && std::ranges::count(names, columns[at].name) != 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

void remember_layout(Ui& ui, TableLayout& layout, std::span<const TableColumn> columns,
                     std::string_view name, CallSite site) {
  if (columns.empty()) return;
  auto& seen = state<SeenLayout>(ui, name);
  if (!seen.names.empty() && have_moved(seen.names, columns)) {
    SettingsReader reader(seen.words);
    complete({}, columns, seen);
    apply_stored(read_columns(reader), columns, seen.order, layout);
    ui.request_pass(site);
  }
  const auto write = [&](SettingsWriter& writer) { write_layout(writer, layout, columns, seen); };
  const auto read = [&](SettingsReader& reader) {
    const std::vector<StoredColumn> stored = read_columns(reader);
    if (!detail::end_of_setting(reader)) return;
    complete(layout, columns, seen);
    apply_stored(stored, columns, seen.order, layout);
  };
  detail::remember(ui, name, &layout, write, read, site);

  seen.names.resize(columns.size());
  for (std::size_t at = 0; at < columns.size(); ++at) seen.names[at] = columns[at].name;
  seen.words.clear();
  SettingsWriter writer(seen.words);
  write(writer);
}

void remember_layout(Ui& ui, DataTable& table, std::string_view name, CallSite site) {
  remember_layout(ui, table.layout, table.columns(), name, site);
}

}  // namespace zui
