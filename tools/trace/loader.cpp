#include "loader.hpp"

#include <atomic>
#include <chrono>
#include <filesystem>
#include <new>
#include <stdexcept>
#include <utility>

#include <zui/base/path.hpp>

#include "reader.hpp"
#include "sample.hpp"

namespace trace {
namespace {

/// Hundreds of requests in flight would push the threads and counters below them out of sight.
void collapse_tall_async_lanes(const Trace& trace, zui::TimelineData& timeline) {
  constexpr std::uint32_t max_rows = 12;
  for (Index event = 0; event < trace.events.size(); ++event) {
    const Index at = trace.lane_of_track[trace.events[event].track];
    if (!trace.lanes[at].async || timeline.lane(at).collapsed) continue;
    if (timeline.span(event).depth < max_rows) continue;
    zui::TimelineLane lane = timeline.lane(at);
    lane.collapsed = true;
    timeline.set_lane(at, std::move(lane));
  }
}

zui::TimelineData timeline_of(const Trace& trace) {
  zui::TimelineData timeline;
  for (const Lane& lane : trace.lanes) {
    timeline.add_lane(
        {.name = lane.name, .group = lane.process == none ? "" : trace.processes[lane.process]});
  }
  for (const Counter& counter : trace.counters) {
    // One series needs no legend.
    std::string name(trace.names[counter.name]);
    if (counter.series_count == 1)
      name.append(": ").append(trace.names[trace.series[counter.first_series].name]);
    timeline.add_lane({.name = name,
                       .group = trace.processes[counter.process],
                       .custom_height = counter.series_count == 1 ? 80.0F : 112.0F});
  }
  for (const Event& event : trace.events) {
    const Index lane = trace.lane_of_track[event.track];
    if (event.instant) {
      timeline.add_marker(lane, trace.names[event.name], seconds(event.begin));
    } else {
      timeline.add_span(lane, trace.names[event.name], seconds(event.begin), seconds(event.end));
    }
  }
  timeline.arrange();
  collapse_tall_async_lanes(trace, timeline);
  return timeline;
}

}  // namespace

std::string file_name(const std::string& path) {
  return path.empty() ? "Sample" : zui::path_text(zui::to_path(path).filename());
}

class Loader::Job {
 public:
  explicit Job(std::string file) : path(std::move(file)) {}

  /// Does a little of the work. Returns whether there is more.
  bool step() {
    try {
      if (const zui::Result<> stepped = try_step(); !stepped) give_up(stepped.error().message);
    } catch (const std::bad_alloc&) {
      give_up("there is not enough memory");
    } catch (const std::length_error&) {
      give_up("there is not enough memory");
    }
    return !done && !cancelled;
  }

  const std::string path;
  std::atomic<double> progress = 0;
  std::atomic<bool> cancelled = false;
  /// Set once `outcome` is there, and the thread has let go of it.
  std::atomic<bool> done = false;
  Outcome outcome;

 private:
  zui::Result<> try_step() {
    if (!reader_) {
      zui::Result<Reader> opened =
          path.empty() ? Reader::of_text(sample_trace()) : Reader::of_file(path);
      if (!opened) return zui::fail(opened.error());
      reader_ = std::move(*opened);
    }
    if (progress < 1) {
      progress = reader_->read_some() ? std::min(reader_->progress(), 0.999) : 1;
      return {};
    }
    zui::Result<Trace> trace = reader_->finish();
    reader_.reset();
    if (!trace) return zui::fail(trace.error());
    if (cancelled) return {};
    zui::TimelineData timeline = timeline_of(*trace);
    std::error_code unused;
    outcome = std::make_unique<const Document>(
        Document{path, zui::path_text(std::filesystem::absolute(zui::to_path(path), unused)),
                 std::move(*trace), std::move(timeline)});
    done = true;
    return {};
  }

  void give_up(const std::string& cause) {
    reader_.reset();
    outcome = zui::fail("cannot open " + path + ": " + cause);
    done = true;
  }

  std::optional<Reader> reader_;
};

Loader::Loader(std::function<void()> wake) : wake_(std::move(wake)) {}
Loader::~Loader() { cancel(); }

void Loader::cancel() {
  if (job_) std::exchange(job_, nullptr)->cancelled = true;
}

const std::string& Loader::path() const { return job_->path; }

std::optional<double> Loader::progress() const {
  const double read = job_->progress;
  return read < 1 ? std::optional(read) : std::nullopt;
}

std::optional<Loader::Outcome> Loader::take() {
  if (!job_) return std::nullopt;
#ifdef __EMSCRIPTEN__
  using Clock = std::chrono::steady_clock;
  const Clock::time_point until = Clock::now() + std::chrono::milliseconds(80);
  // The last step is the longest, so a frame shows that it has come to that.
  while (job_->step() && progress() && Clock::now() < until) {
  }
  wake_();
#endif
  if (!job_->done) return std::nullopt;
  return std::move(std::exchange(job_, nullptr)->outcome);
}

void Loader::open(std::string path) {
  cancel();
  job_ = std::make_shared<Job>(std::move(path));
#ifdef __EMSCRIPTEN__
  wake_();
#else
  if (!worker_.started()) worker_.start([this](const std::stop_token& stop) { work(stop); });
  const std::scoped_lock lock(worker_.mutex);
  waiting_ = job_;
  worker_.changed.notify_all();
#endif
}

#ifndef __EMSCRIPTEN__
void Loader::work(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(worker_.mutex);
    worker_.changed.wait(lock, [&] { return waiting_ || stop.stop_requested(); });
    if (stop.stop_requested()) return;
    const std::shared_ptr<Job> job = std::exchange(waiting_, nullptr);
    lock.unlock();
    while (job->step()) {
    }
    wake_();
  }
}
#endif

}  // namespace trace
