# The icon and the manifest of ZUI's own programs.
add_library(zui_windows_resources OBJECT zui.rc)
target_include_directories(zui_windows_resources PRIVATE .)
set_source_files_properties(zui.rc PROPERTIES OBJECT_DEPENDS
  "${CMAKE_CURRENT_SOURCE_DIR}/zui.ico;${CMAKE_CURRENT_SOURCE_DIR}/zui.manifest")

# Gives a program those, and no console unless zui_console_programs is set.
function(zui_windows_program name)
  target_sources(${name} PRIVATE $<TARGET_OBJECTS:zui_windows_resources>)
  if(NOT zui_console_programs)
    set_target_properties(${name} PROPERTIES WIN32_EXECUTABLE ON)
  endif()
  if(MSVC)
    target_link_options(${name} PRIVATE /ENTRY:mainCRTStartup /MANIFEST:NO)
  endif()
endfunction()
