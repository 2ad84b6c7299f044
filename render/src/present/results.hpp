#pragma once

#include <iterator>
#include <vector>

#include <zui/render_data/frame.hpp>

namespace zui::render {

template <class T>
void append(std::vector<T>& items, std::vector<T> later) {
  items.insert(items.end(), std::make_move_iterator(later.begin()),
               std::make_move_iterator(later.end()));
}

inline void append(FrameResults& results, FrameResults later) {
  append(results.picks, std::move(later.picks));
  append(results.screenshots, std::move(later.screenshots));
}

}  // namespace zui::render
