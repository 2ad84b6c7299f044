# zui_embed(target name file)
# Compiles the bytes of `file` into `target`, which declares the function that returns them:
#   namespace zui::embedded { std::span<const std::uint8_t> <name>(); }
function(zui_embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  set(template ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in)
  add_custom_command(OUTPUT ${source} DEPENDS "${file}" ${template} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMAND ${CMAKE_COMMAND} -Dname=${name} "-Dfile=${file}" -Dtemplate=${template} -Dsource=${source}
      -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  # In a target of its own, the command does not wait for the libraries that `target` links.
  add_custom_target(${target}-${name} DEPENDS ${source})
  add_dependencies(${target} ${target}-${name})
  target_sources(${target} PRIVATE ${source})
endfunction()

# The build runs this file as a script, to write that source.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  file(SIZE "${file}" size)
  file(READ "${file}" hex HEX)
  # As 64-bit words, which take CMake and the compiler an eighth of the time that bytes do.
  math(EXPR padding "16 - ${size} % 8 * 2")
  string(REPEAT 0 ${padding} zeros)
  string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1,\n"
    words "${hex}${zeros}")
  configure_file("${template}" "${source}" @ONLY)
  file(TOUCH "${source}")
endif()
