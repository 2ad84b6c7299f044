#include <utility>

#include <zui/ui/widgets/format.hpp>

#include "viewer.hpp"
#include "words.hpp"
#include "zones.hpp"

namespace trace {

using namespace zui;

void Viewer::search_bar(Ui& ui) {
  row(ui, {.width = grow(), .gap = 4, .padding = 8}, [&] {
    const Response field = text_field(
        ui, "Find", search_,
        {.width = grow().at_most(360), .label = LabelPlace::Inside, .icon = Icon::Search});
    if (std::exchange(focus_search_, false)) set_focus(ui, field.id);
    if (field.clicked) timeline_.next_match();
    for (const char* name : {"Previous match", "Next match"}) command_button(ui, name);
    const std::size_t count = timeline_.match_count();
    std::string found = count == 1 ? "1 match" : grouped(count) + " matches";
    if (timeline_.match_number() > 0)
      found = grouped(timeline_.match_number()) + " of " + grouped(count);
    if (!search_.empty()) label(ui, found, {.color = ui.theme().muted_text});
  });
}

void Viewer::threads(Ui& ui) {
  const Trace& trace = document_->trace;
  const bool quoted = search_.size() > 2 && search_.starts_with('"') && search_.ends_with('"');
  const auto card = [&](SpanIndex event) {
    auto& [parsed, arguments] =
        state<std::pair<std::optional<SpanIndex>, std::vector<Argument>>>(ui);
    if (std::exchange(parsed, event) != event) arguments = arguments_of(trace, trace.events[event]);
    for (std::size_t at = 0; at < arguments.size() && at < 4; ++at) {
      row(ui, {.key = at}, [&] {
        label(ui, {.width = fit().at_least(ui.theme().label_width), .color = ui.theme().muted_text},
              "{}  ", arguments[at].name);
        label(ui, "{:.200}", arguments[at].value);
      });
    }
  };
  const auto in_arguments = [&](SpanIndex event) {
    return !quoted && arguments_mention(trace, trace.events[event], search_);
  };
  column(ui, {.width = grow(), .height = grow()}, [&] {
    search_bar(ui);
    const TimelineResponse response = timeline(
        ui, "Threads", document_->timeline, timeline_,
        {.key = generation_,
         .height = grow(),
         .extent = {0, seconds(trace.length)},
         .search = quoted ? std::string_view(search_).substr(1, search_.size() - 2) : search_,
         .search_exact = quoted,
         .search_also = in_arguments,
         .card = card,
         .custom_lane = [&](LaneIndex lane) {
           counter(ui, trace.counters[lane - trace.lanes.size()]);
         }});
    for (const bool async : {false, true}) {
      // Where the table led the timeline here, it keeps the other rows that it has selected.
      const auto zone = zone_index(trace, timeline_.selected, async);
      if (response.selection_changed && zone != tables_[async].active())
        tables_[async].select(zone);
    }
  });
}

void Viewer::counter(Ui& ui, const Counter& shown) {
  const Trace& trace = document_->trace;
  const PlotOptions options{.height = grow(),
                            .version = generation_,
                            .x_view = &timeline_.axis,
                            .x_ruler = false,
                            .title = false,
                            .legend = shown.series_count > 1};
  plot(ui, trace.names[shown.name], options, [&](Plot& plot) {
    for (const Series& series :
         std::span(trace.series).subspan(shown.first_series, shown.series_count)) {
      plot.steps(trace.names[series.name],
                 std::span(trace.sample_times).subspan(series.first, series.count),
                 std::span(trace.sample_values).subspan(series.first, series.count),
                 {.fill = shown.series_count == 1});
    }
  });
}

void Viewer::zones(Ui& ui, bool async) {
  const Trace& trace = document_->trace;
  const std::vector<Zone>& all = trace.zones_of(async);
  DataTable& table = tables_[async];
  const ColumnOptions exact{.decimals = trace.decimals};
  column(ui, {.width = grow(), .height = grow()}, [&] {
    auto& filter = state<std::string>(ui);
    row(ui, {.width = grow(), .gap = 12, .padding = 8}, [&] {
      text_field(ui, "Filter zones", filter, {.label = LabelPlace::Inside, .icon = Icon{0xE152}});
      label(ui, "Times in ms", {.color = ui.theme().muted_text});
    });
    const DataTableResponse response =
        data_table(ui, async ? "Async zones" : "Zones", all,
                   {{"Zone", [&](const Zone& zone) { return trace.names[zone.name]; }},
                    {"Count", &Zone::count},
                    {"Total", [](const Zone& zone) { return zone.total / 1e6; }, exact},
                    {"Self", [](const Zone& zone) { return zone.self / 1e6; }, exact}},
                   table, {.filter = filter, .sort = TableSort{2, true}, .version = generation_});
    const auto shown = zone_index(trace, timeline_.selected, async);
    if (response.selection_changed && table.active() && table.active() != shown)
      timeline_.reveal(all[*table.active()].longest);
    if (response.activated)
      search_ = fmt::format("\"{}\"", trace.names[all[*response.activated].name]);
  });
}

void Viewer::details(Ui& ui) {
  const Trace& trace = document_->trace;
  const std::optional<SpanIndex> event = timeline_.selected;
  if (std::exchange(described_, event) != event || description_.parts.empty())
    description_ = event ? describe(trace, trace.events[*event]) : describe(trace, document_->path);
  const auto fact = [&](const Argument& shown, std::size_t key) {
    row(ui, {.key = key, .width = grow(), .align_y = Align::Start, .gap = 8}, [&] {
      semantics(ui, {.role = Role::Group, .name = shown.name, .value = shown.value});
      label(ui, shown.name,
            {.width = 120, .color = ui.theme().muted_text, .overflow = Overflow::Wrap});
      selectable_text(ui, shown.value, {.width = grow()});
    });
  };
  scroll_area(ui, "Selection", {.gap = 4, .padding = 12}, [&] {
    const std::string& name = description_.name;
    if (event) selectable_text(ui, name, {.width = grow(), .size = 15, .font = FontId::Semibold});
    for (const Description::Part& part : description_.parts) {
      section(ui, part.title, {.key = part.title}, [&] {
        for (std::size_t at = 0; at < part.facts.size(); ++at) fact(part.facts[at], at);
      });
    }
  });
}

}  // namespace trace
