#include "trace/reader.hpp"

#include <algorithm>
#include <map>
#include <random>

#include <zlib.h>

#include "support/catch.hpp"
#include "trace/arguments.hpp"
#include "trace/zones.hpp"

namespace trace {
namespace {

using zui::test::contains;
using Lines = std::vector<std::string>;

/// Apostrophes stand for quotes.
zui::Result<Trace> try_read(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return Reader::of_text(std::move(text)).finish();
}

Trace read(std::string text) {
  zui::Result<Trace> trace = try_read(std::move(text));
  if (!trace) FAIL(trace.error().message);
  return std::move(*trace);
}

std::string refusal(std::string text) {
  const zui::Result<Trace> trace = try_read(std::move(text));
  return trace ? "it was read" : trace.error().message;
}

std::string list(const Lines& events) {
  std::string text;
  for (const std::string& event : events) text.append(text.empty() ? "" : ",\n").append(event);
  return '[' + text + ']';
}

std::string x(const std::string& name, int begin, int end, const std::string& more = "") {
  return "{'ph':'X','name':'" + name + "','ts':" + std::to_string(begin) +
         ",'dur':" + std::to_string(end - begin) + more + '}';
}

std::string edge(char phase, const std::string& name, int time, const std::string& more = "") {
  return std::string("{'ph':'") + phase + "','ts':" + std::to_string(time) +
         (name.empty() ? "" : ",'name':'" + name + "'") + more + '}';
}

/// "name count total self" in microseconds, by name.
Lines zones(const Trace& trace, bool async = false) {
  Lines lines;
  for (const Zone& zone : async ? trace.async_zones : trace.zones) {
    std::string& line = lines.emplace_back(trace.names[zone.name]);
    for (const double number : {1000.0 * zone.count, zone.total, zone.self})
      line += ' ' + std::to_string(std::llround(number / 1000));
  }
  std::ranges::sort(lines);
  return lines;
}

Lines zones(const Lines& events) { return zones(read(list(events))); }

std::string gzip(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(text.size() + 100, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

TEST_CASE("self time is what a span's children leave") {
  const Lines events{x("frame", 0, 100),  x("update", 10, 50),           x("physics", 20, 35),
                     x("update", 50, 60), x("frame", 0, 30, ",'tid':2"), edge('i', "tick", 25),
                     x("empty", 60, 60)};
  CHECK(zones(events) ==
        Lines{"empty 1 0 0", "frame 2 130 80", "physics 1 15 15", "update 2 50 35"});
}

TEST_CASE("recursion counts each call in Total and each moment once in Self") {
  const Trace trace =
      read(list({x("f", 0, 100), x("g", 10, 90), x("f", 20, 50), x("f", 120, 125)}));
  CHECK(zones(trace) == Lines{"f 3 135 55", "g 1 80 50"});
  CHECK(total_without_recursion(trace, trace.events[0]) == 105'000);
  CHECK(zone_of(trace, trace.events[2]).longest == 0);
}

TEST_CASE("of equal spans the first is outer, unless spans are written as they end") {
  CHECK(zones({x("a", 0, 10), x("b", 0, 10)}) == Lines{"a 1 10 0", "b 1 10 10"});
  CHECK(zones({x("a", 5, 10), x("b", 5, 10), x("all", 0, 20)}) ==
        Lines{"a 1 5 5", "all 1 20 15", "b 1 5 0"});
}

TEST_CASE("where spans overlap in part, the later one has the time") {
  CHECK(zones({x("a", 0, 10), x("b", 5, 15), x("c", 8, 30), x("d", 9, 12)}) ==
        Lines{"a 1 10 5", "b 1 10 3", "c 1 22 19", "d 1 3 3"});
}

TEST_CASE("begins and ends are matched") {
  SECTION("with any name on the end") {
    CHECK(zones({edge('B', "a", 0), edge('B', "b", 2), edge('E', "", 5), edge('E', "done", 9),
                 edge('B', "c", 9), edge('E', "done", 10)}) ==
          Lines{"a 1 9 6", "b 1 3 3", "c 1 1 1"});
  }
  SECTION("by name, where the next begins before the last ends") {
    CHECK(zones({edge('B', "a", 0), edge('B', "b", 5), edge('E', "a", 5), edge('E', "b", 7)}) ==
          Lines{"a 1 5 5", "b 1 2 2"});
  }
  SECTION("when each pair is written as it ends") {
    CHECK(zones({edge('B', "b", 0), edge('E', "", 4), edge('B', "c", 4), edge('E', "", 4),
                 edge('B', "a", 0), edge('E', "", 9)}) == Lines{"a 1 9 5", "b 1 4 4", "c 1 0 0"});
  }
  SECTION("backwards") {
    CHECK(zones({edge('E', "", 9), edge('B', "b", 4), edge('E', "", 4), edge('B', "a", 0)}) ==
          Lines{"a 1 4 4", "b 1 5 5"});
  }
  SECTION("and those that are not are mentioned") {
    const Trace trace = read(list({edge('E', "", 0), edge('B', "a", 0), x("b", 3, 8),
                                   "{'ph':'X','name':'c','ts':6,'dur':-1,'tid':2}"}));
    CHECK(zones(trace) == Lines{"a 1 8 3", "b 1 5 5", "c 1 2 2"});
    CHECK(trace.remarks == Lines{"Never ended, and drawn to the trace's end: 2 spans",
                                 "Not shown: 1 end with no beginning"});
  }
}

/// Random calls, with the figures that they must give. Times are often equal.
struct Calls {
  int call(int thread, int begin, int depth) {
    const std::string name = std::to_string(depth) + static_cast<char>('a' + random() % 3);
    const std::string tid = ",'tid':" + std::to_string(thread);
    const bool complete = random() % 3 == 0;
    int now = begin;
    int within = 0;
    for (auto children = depth < 5 ? random() % 4 : 0; children > 0; --children) {
      const int start = now + static_cast<int>(random() % 2);
      now = call(thread, start, depth + 1);
      within += now - start;
    }
    now += within == now - begin ? 1 : static_cast<int>(random() % 2);
    events.push_back(complete ? x(name, begin, now, tid) : edge('B', name, begin, tid));
    if (!complete) events.push_back(edge('E', name, now, tid));
    figures[name][0] += 1;
    figures[name][1] += now - begin;
    figures[name][2] += now - begin - within;
    return now;
  }

  std::minstd_rand random;
  Lines events{};
  std::map<std::string, std::array<int, 3>> figures{};
};

TEST_CASE("the figures are the same in any order") {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    Calls calls{std::minstd_rand(seed)};
    for (int thread = 0; thread < 3; ++thread) calls.call(thread, calls.call(thread, 0, 0), 0);
    Lines expected;
    for (const auto& [name, numbers] : calls.figures) {
      std::string& line = expected.emplace_back(name);
      for (const int number : numbers) line += ' ' + std::to_string(number);
    }
    CHECK(zones(calls.events) == expected);
    std::ranges::reverse(calls.events);
    CHECK(zones(calls.events) == expected);
    std::ranges::shuffle(calls.events, calls.random);
    CHECK(zones(calls.events) == expected);
  }
}

TEST_CASE("async spans go by their ids, across threads, and are no zones of a thread") {
  const Trace trace = read(list(
      {edge('b', "get", 0, ",'cat':'net','id':1,'tid':1"),
       edge('b', "get", 2, ",'cat':'net','id':'0x2'"), edge('b', "dns", 3, ",'cat':'net','id':1"),
       edge('e', "dns", 4, ",'cat':'net','id':1"), edge('n', "byte", 5, ",'cat':'net','id':1"),
       edge('e', "get", 6, ",'cat':'net','id':1,'tid':7"),
       edge('e', "get", 20, ",'cat':'net','id':'0x2'"),
       edge('b', "ipc", 1, ",'pid':1,'id2':{'global':5}"),
       edge('e', "ipc", 9, ",'pid':2,'id2':{'global':5}")}));
  CHECK(zones(trace).empty());
  CHECK(zones(trace, true) == Lines{"dns 1 1 1", "get 2 24 23", "ipc 1 8 8"});
  CHECK(trace.lane_of(trace.events[0]).name == "Async: net");
  CHECK(trace.remarks.empty());
}

TEST_CASE("lanes take their names and their order from metadata") {
  const Trace trace =
      read(list({x("a", 0, 1, ",'pid':1,'tid':10"), x("a", 0, 1, ",'pid':'1','tid':'9'"),
                 x("a", 2, 3, ",'pid':1.0,'tid':9"), x("a", 0, 1, ",'pid':1,'tid':11"),
                 x("a", 0, 1, ",'pid':'GPU','tid':'stream 7'"), edge('i', "g", 0, ",'s':'g'"),
                 edge('I', "p", 0, ",'s':'p','pid':1"), edge('R', "t", 0, ",'pid':1,'tid':9"),
                 "{'args':{'name':'Main'},'name':'thread_name','ph':'M','pid':1,'tid':11}",
                 "{'ph':'M','name':'thread_name','pid':1,'tid':12,'args':{'name':'Idle'}}",
                 "{'ph':'M','name':'thread_sort_index','pid':1,'tid':11,'args':{'sort_index':-1}}",
                 "{'ph':'M','name':'process_name','pid':1,'args':{'name':'game'}}",
                 "{'ph':'M','name':'process_sort_index','pid':1,'args':{'sort_index':'5'}}",
                 edge('s', "", 0), edge('f', "", 0), edge('?', "", 0)}));
  Lines lanes;
  for (const Lane& lane : trace.lanes)
    lanes.push_back((lane.process == none ? "" : trace.processes[lane.process]) + '/' + lane.name);
  CHECK(lanes == Lines{"/Global events", "GPU/stream 7", "game (1)/Process events", "game (1)/Main",
                       "game (1)/Thread 9", "game (1)/Thread 10"});
  CHECK(trace.remarks == Lines{"Not shown: 2 flow events", "Not shown: 1 unknown event"});
}

TEST_CASE("a counter has a series for each number") {
  const Trace trace =
      read(list({edge('C', "mem", 3'000'000, ",'args':{'used':'7','free':NaN,'unit':'MB',}"),
                 edge('C', "mem", 0, ",'id':2,'args':{'used':9}"),
                 edge('C', "mem", 1'000'000, ",'args':{'used':5}"), x("a", 0, 4'000'000)}));
  REQUIRE(trace.counters.size() == 2);
  CHECK(trace.names[trace.counters[1].name] == "mem [2]");
  REQUIRE(trace.counters[0].series_count == 2);
  const Series& used = trace.series[trace.counters[0].first_series];
  const auto of_used = [&](const std::vector<double>& all) {
    return std::vector(&all[used.first], &all[used.first] + used.count);
  };
  CHECK(trace.names[used.name] == "used");
  CHECK(std::isnan(trace.sample_values[(&used + 1)->first]));
  CHECK(of_used(trace.sample_times) == std::vector{1.0, 3.0});
  CHECK(of_used(trace.sample_values) == std::vector{5.0, 7.0});

  const Trace wide = read(list(
      {edge('C', "cores", 0, ",'args':{'0':0,'1':0,'2':0,'3':0,'4':0,'5':0,'6':0,'7':0,'8':0}")}));
  REQUIRE(wide.counters.size() == 2);
  CHECK(wide.names[wide.series[wide.counters[1].first_series].name] == "8");
}

TEST_CASE("times are exact to the nanosecond") {
  const Trace late = read(
      "[{'ph':'X','ts':1798752330844223.125,'dur':'0.002'},{'ph':'i','ts':'1798752330844222.999'}"
      "]");
  CHECK(late.events[1].begin == 126);
  CHECK(late.length == 128);
  CHECK(timestamp_text(late, 126) == "1798752330844223.125");
  CHECK(read("[{'ph':'i','ts':1798752330844223001},{'ph':'i','ts':1798752330844223002}]").length ==
        1000);
  const Trace early = read("[{'ph':'X','ts':-0.25,'dur':1.5e3}]");
  CHECK(early.length == 1'500'000);
  CHECK(timestamp_text(early, 0) == "-0.25");
  // As doubles, 0.1 + 0.2 is past 0.3.
  const Trace sums =
      read("[{'ph':'X','ts':0,'dur':0.3},{'ph':'X','ts':0.1,'dur':0.20000000000000004}]");
  CHECK(sums.events[0].end == sums.events[1].end);
}

TEST_CASE("arguments are listed by path, with those of the end") {
  const Trace trace =
      read(list({edge('B', "caf\\u00e9 \\'日本\\'", 0,
                      ",'args':{'n':1,'at':{'xs':[1.50,{'y':null}],'no':{}},'ts':'a\\nb'}"),
                 edge('E', "", 1, ",'args':{'n':18446744073709551615,'ok':true}")}));
  CHECK(trace.names[trace.events[0].name] == "café \"日本\"");
  CHECK(arguments_of(trace, trace.events[0]) == std::vector<Argument>{{"n", "18446744073709551615"},
                                                                      {"at.xs[0]", "1.50"},
                                                                      {"at.xs[1].y", "null"},
                                                                      {"at.no", "{}"},
                                                                      {"ts", "a\nb"},
                                                                      {"ok", "true"}});

  const Trace found = read(list({x("a", 0, 1, ",'args':{'file' : 'src/Main.cpp','line':[412]}"),
                                 x("b", 1, 2, ",'args':{'type':'set\\u003cint>'}")}));
  for (const char* text : {"main.CPP", "41"})
    CHECK(arguments_mention(found, found.events[0], text));
  for (const char* text : {"file", ",", "set"})
    CHECK_FALSE(arguments_mention(found, found.events[0], text));
  CHECK(arguments_mention(found, found.events[1], "set<int"));
  CHECK_FALSE(arguments_mention(found, found.events[1], "003"));

  const Trace deep = read(list({x(
      "a", 0, 1, ",'args':{'a':" + std::string(200'000, '[') + std::string(200'000, ']') + '}')}));
  CHECK(arguments_of(deep, deep.events[0]).at(0).value == "[]");
}

TEST_CASE("half a surrogate pair is replaced, wherever the file's chunks part") {
  const std::string event = x(R"(\ud83d\ud83d\uDE00\uDE00\\ud83d\ud83d)", 0, 1);
  for (std::size_t before = 0; before <= event.size(); ++before) {
    CAPTURE(before);
    const Trace trace = read(std::string(65'535 - before, ' ') + list({event}));
    CHECK(zones(trace) == Lines{"\uFFFD😀\uFFFD\\ud83d\uFFFD 1 1 1"});
  }
}

TEST_CASE("a counter with no number is not damage") {
  const Trace trace = read(list({edge('C', "state", 0, ",'args':{'now':'idle'}")}));
  CHECK(trace.warnings.empty());
  CHECK(trace.remarks == Lines{"Not shown: 1 non-numeric counter event"});
}

TEST_CASE("the list may be wrapped, and left open") {
  const std::string two = x("a", 0, 1) + ',' + x("a", 1, 3);
  const std::string before =
      "{'displayTimeUnit':'ns','other':{'traceEvents':[" + two + "]},'traceEvents':[";
  for (const std::string& start : {std::string("["), std::string("\xEF\xBB\xBF [\r\n"), before}) {
    const std::string close = start == before ? ",'n':[1]}" : "";
    for (const std::string& end :
         {std::string(), std::string(","), std::string(",\n"), ']' + close, ",\n]" + close,
          ",{}]" + close, std::string("]\n"), std::string(",\0\0\0", 4)}) {
      CAPTURE(start, end);
      const Trace trace = read(std::string(start).append(two).append(end));
      CHECK(zones(trace) == Lines{"a 2 3 3"});
      CHECK(trace.warnings.empty());
    }
  }
  CHECK(read("[]").events.empty());
}

TEST_CASE("a file that is cut anywhere in its last event keeps the others") {
  const std::string last = x("é\\u00e9", 5, 6, ",'args':{'a':[true,-1.5e3]}");
  for (std::size_t length = 1; length < last.size(); ++length) {
    CAPTURE(length);
    const Trace trace = read('[' + x("a", 0, 1) + ",\n  " + last.substr(0, length));
    CHECK(zones(trace) == Lines{"a 1 1 1"});
    CHECK(trace.warnings ==
          Lines{"line 2, column 3: the file ends in the middle of this event, which is left out"});
  }
}

TEST_CASE("damage is reported with its place") {
  const std::string good = '[' + x("a", 0, 1) + ",\n";
  CHECK(refusal(good + "{'é':1 @}]") == "line 2, column 8: expected ',' or '}'");
  CHECK(refusal("\xEF\xBB\xBF[{'a':no}]") == "line 1, column 8: expected a value");
  CHECK(refusal(good + "{}\n{}]") == "line 3, column 1: expected ',' or ']'");
  CHECK(refusal(good + "{'ts':1]") == "line 2, column 8: expected ',' or '}'");
  CHECK(refusal(good + "{}] []") == "line 2, column 5: text follows the trace's end");
  CHECK(contains(refusal(good + '\0' + x("b", 0, 1) + ']'), "line 2, column 1: "));
  CHECK(refusal("[{'ph'") == "line 1, column 2: the file ends in the middle of its first event");
  CHECK(refusal("<html>") == "line 1, column 1: it is not JSON");
  CHECK(refusal(" \n") == "it holds no trace");
  CHECK(contains(refusal("{'traceEvents':{}}"), "no \"traceEvents\" array"));
  CHECK(contains(refusal("[1,2]"),
                 "line 1, column 2: this event cannot be read, as it is not an object"));
  CHECK(contains(refusal("\xFF\xFE["), "UTF-16"));
  CHECK(contains(refusal(std::string(300'000, '[')), "line 1, column 2"));

  const Trace trace = read(good + x("b", 5, 2) + ",{'ph':'B','ts':'soon'},{'ph':'i','ts':1e18},\n" +
                           x("caf\xE9s", 1, 2) + ']');
  CHECK(zones(trace) == Lines{"a 1 1 1", "caf?s 1 1 1"});
  CHECK(trace.warnings == Lines{"line 2, column 1: this event cannot be read, as its \"dur\" is "
                                "negative (3 events left out)",
                                "line 3, column 22: the text is not UTF-8 (1 byte shown as ?)"});
}

TEST_CASE("a long file is read in steps, with or without gzip") {
  std::string text = R"({"traceEvents":[)";
  constexpr int count = 12'000;
  for (int at = 0; at < count; ++at) {
    text += R"({"ph":"X","name":"日本語日本語日本語","dur":1,"ts":)" + std::to_string(at) +
            R"(,"args":{"at":)" + std::to_string(at) + "}},\n";
  }
  const std::string half = text.substr(0, text.size() / 2);
  for (const std::string& bytes : {text, gzip(text), gzip(half) + gzip(text.substr(half.size()))}) {
    Reader reader = Reader::of_text(bytes);
    CHECK(reader.read_some());
    const Trace trace = reader.finish().value();
    CHECK(zones(trace) == Lines{"日本語日本語日本語 12000 12000 12000"});
    CHECK(trace.warnings.empty());
    CHECK(std::ranges::all_of(trace.events, [&](const Event& event) {
      return trace.arguments[event.record] == "{\"at\":" + std::to_string(event.begin / 1000) + '}';
    }));
  }
  CHECK(refusal(text + "  ]]") == "line 12001, column 4: expected ',' or '}'");
  std::string packed = gzip(text);
  CHECK(Reader::of_text(packed.substr(0, packed.size() / 2)).finish().value().events.size() >
        count / 3);
  packed[packed.size() - 6] ^= 1;
  CHECK(contains(Reader::of_text(packed).finish().error().message, "gzip data is damaged"));
}

}  // namespace
}  // namespace trace
