# zui_embed(target name file)
# Compiles the bytes of `file` into `target`, which declares the function that returns them:
#   namespace zui::embedded { std::span<const std::uint8_t> <name>(); }
# The assembler reads the file, so its size costs the compiler nothing.
function(zui_embed target name file)
  string(REPLACE "\\" "\\\\" quoted "${file}")
  string(REPLACE "\"" "\\\"" quoted "${quoted}")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${file}")
  target_sources(${target} PRIVATE ${source})
endfunction()
