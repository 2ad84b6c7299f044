#include <zui/zui.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  std::string source, reply, bytes_of_the_file, watched;
  std::vector<std::string> names;
  CodeDocument document;
  void compile();
  bool write_file(const std::string& bytes);
};
