#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <zui/base/result.hpp>
#include <zui/ui/widgets/timeline_data.hpp>

#ifndef __EMSCRIPTEN__
#include <zui/base/worker.hpp>
#endif

#include "trace.hpp"

namespace trace {

/// An open trace. An event has the same index in `trace` and in `timeline`, whose lanes are the
/// trace's and then its counters.
struct Document {
  std::string path{};  ///< As it was given. Empty for the sample.
  std::string absolute_path{};
  Trace trace{};
  zui::TimelineData timeline{};
};

/// What to call the trace at `path`.
std::string file_name(const std::string& path);

/// Opens one trace at a time on another thread, or in a browser a little in each frame.
class Loader {
 public:
  using Outcome = zui::Result<std::unique_ptr<const Document>>;

  /// `wake` is called, on any thread, when take() should be.
  explicit Loader(std::function<void()> wake);
  ~Loader();

  /// Begins to open a file, or the sample for an empty path, and cancels any other.
  void open(std::string path);
  /// It does not wait for the thread.
  void cancel();
  /// Gives the outcome once, when it is there. Call it in each frame.
  std::optional<Outcome> take();

  /// From open() until take() has given the outcome, or cancel().
  bool busy() const { return job_ != nullptr; }
  /// While busy: what is being opened, and how much of it has been read. There is no telling how
  /// far it is with putting the events in order, which comes last.
  const std::string& path() const;
  std::optional<double> progress() const;

 private:
  class Job;

  const std::function<void()> wake_;
  std::shared_ptr<Job> job_;
#ifndef __EMSCRIPTEN__
  void work(const std::stop_token& stop);

  /// What the thread is to do next, under the worker's mutex.
  std::shared_ptr<Job> waiting_;
  zui::Worker worker_;
#endif
};

}  // namespace trace
