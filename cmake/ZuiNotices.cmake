# ZUI's licence and those of what is compiled in, as one file for programs to ship. A host knows it
# as zui_NOTICES, just as after find_package().
set(zui_NOTICES ${PROJECT_BINARY_DIR}/NOTICES.txt CACHE INTERNAL "ZUI's licence notices")
block()
  set(text "")
  foreach(file LICENSE packaging/NOTICES.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} part)
    string(APPEND text "${part}")
  endforeach()
  file(CONFIGURE OUTPUT ${zui_NOTICES} CONTENT "@text@" @ONLY)
endblock()
