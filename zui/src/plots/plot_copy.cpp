// Copies the samples in view, for a spreadsheet.

#include <cmath>

#include "os/text.hpp"
#include "plots/plot_pass.hpp"
#include "widgets/spreadsheet.hpp"

namespace zui::detail {
namespace {

/// No more numbers than this could fit in SpreadsheetText::max_bytes.
constexpr std::size_t most_numbers = SpreadsheetText::max_bytes / 8;

/// A sample as its owner would write it.
double written(const Samples& samples, std::size_t at) {
  const double value = samples[at];
  if (!std::isfinite(value)) return not_a_number;
  return samples.are_floats() ? os::as_written(static_cast<float>(value)) : value;
}

/// Notes whether `rows` more would be too many.
bool has_room(PlotPass& pass, std::size_t rows) {
  std::size_t numbers = rows;
  for (const CopiedSeries& other : *pass.copied) numbers += other.xs.size();
  if (rows >= SpreadsheetText::max_rows || numbers > most_numbers) pass.copy_too_large = true;
  return !pass.copy_too_large;
}

void add_x(const PlotPass& pass, double x, SpreadsheetText& sheet) {
  const AxisOptions& options = pass.views[0]->options;
  if (const auto at = label_at(x, pass.copied_labels.size())) {
    return sheet.add_text(pass.copied_labels[*at]);
  }
  if (options.scale != AxisScale::Date || std::isnan(x)) return sheet.add_number(x);
  sheet.add_text(axis_text({.scale = AxisScale::Date,
                            .per_second = options.per_second,
                            .utc_offset = options.utc_offset},
                           x)
                     .view());
}

void add_headings(const PlotSeries& series, SpreadsheetText& sheet) {
  const std::string name = !series.name.empty()                   ? series.name
                           : series.kind == SeriesKind::Histogram ? "Count"
                           : series.kind == SeriesKind::HeatMap   ? "Value"
                                                                  : "Y";
  if (series.kind == SeriesKind::HeatMap) sheet.add_text("Y");
  if (series.kind == SeriesKind::Band) sheet.add_text(name + " low");
  sheet.add_text(series.kind == SeriesKind::Band ? name + " high" : name);
}

}  // namespace

void PlotPass::copy(std::size_t at, const SeriesData& data) {
  const PlotSeries& series = scene.series[at];
  const XScan& scan = series.scan;
  const AxisRange x = preview(0).range;
  const AxisRange y = preview(1 + series.axis()).range;
  const std::size_t begin = scan.sorted ? first_from(data.xs, scan.begin, scan.end, x.low) : 0;
  const std::size_t end = scan.sorted ? first_after(data.xs, begin, scan.end, x.high) : scan.count;
  if (!has_room(*this, series.is_function() ? end - begin : 0)) return;
  CopiedSeries rows{at};
  for (std::size_t row = begin; row < end && rows.xs.size() < SpreadsheetText::max_rows; ++row) {
    if (!series.is_function() && !(x.contains(data.xs[row]) && y.contains(data.ys[row]))) continue;
    // A computed X has a rounding error that its owner never wrote.
    const double value = written(data.xs, row);
    const double exact =
        series.x_step > 0
            ? os::read_number(axis_text({}, value, series.x_step * 1e-9).view()).value_or(value)
            : value;
    rows.xs.push_back(exact);
    rows.ys[0].push_back(written(data.ys, row));
    if (data.highs != nullptr) rows.ys[1].push_back(written(*data.highs, row));
  }
  if (has_room(*this, rows.xs.size())) copied->push_back(std::move(rows));
}

void PlotPass::copy_cells(std::size_t at, const Samples& values) {
  const HeatMap& heat = scene.series[at].heat;
  const auto cells = [](const HeatAxis& axis, const AxisRange& view) {
    if (view.high <= axis.range.low || view.low >= axis.range.high)
      return std::array<std::size_t, 2>{};
    return std::array{axis.cell_at(view.low),
                      axis.cell_at(std::nextafter(view.high, -infinite)) + 1};
  };
  const auto [left, right] = cells(heat.x, preview(0).range);
  const auto [bottom, top] = cells(heat.y, preview(1).range);
  if (!has_room(*this, (right - left) * (top - bottom))) return;
  CopiedSeries& rows = copied->emplace_back(CopiedSeries{at});
  for (std::size_t row = bottom; row < top; ++row) {
    for (std::size_t column = left; column < right; ++column) {
      rows.xs.push_back(heat.x.center(column));
      rows.ys[0].push_back(heat.y.center(row));
      rows.ys[1].push_back(written(values, heat.index_of(column, row)));
    }
  }
}

// Each series has a column of X values, unless they are those of the series before it.
void PlotPass::finish_copy() {
  const std::vector<CopiedSeries>& all = *copied;
  const std::string_view x_title = views[0]->options.title;
  SpreadsheetText sheet;
  std::vector<bool> own_x;
  std::size_t rows = 0;
  for (std::size_t at = 0; at < all.size(); ++at) {
    own_x.push_back(at == 0 || all[at].xs != all[at - 1].xs);
    if (own_x.back()) sheet.add_text(x_title.empty() ? "X" : x_title);
    add_headings(scene.series[all[at].series], sheet);
    rows = std::max(rows, all[at].xs.size());
  }
  sheet.end_row();
  for (std::size_t row = 0; row < rows && !copy_too_large && !sheet.too_large(); ++row) {
    const auto cell = [&](const std::vector<double>& column) {
      return row < column.size() ? column[row] : not_a_number;
    };
    for (std::size_t at = 0; at < all.size(); ++at) {
      const SeriesKind kind = scene.series[all[at].series].kind;
      if (own_x[at]) add_x(*this, cell(all[at].xs), sheet);
      sheet.add_number(cell(all[at].ys[0]));
      if (kind == SeriesKind::Band || kind == SeriesKind::HeatMap)
        sheet.add_number(cell(all[at].ys[1]));
    }
    sheet.end_row();
  }
  if (copy_too_large || sheet.too_large()) {
    state.refusal_until = ui.now() + Seconds(4);
  } else if (!all.empty()) {
    ui.set_clipboard(sheet.text());
  }
}

}  // namespace zui::detail
