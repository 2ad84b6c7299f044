# Settings for a build inside another project. The variables reach only ZUI's own folders.

# project() lends its version to a host that has none.
if(zui_host_version STREQUAL "")
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()

# The host's choices for its own code would break ours, or hide what zui::render exports.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET default)
set(CMAKE_UNITY_BUILD OFF)

# Only what the host links is compiled.
if(NOT (ZUI_INSTALL OR ZUI_BUILD_EXAMPLES OR ZUI_BUILD_TESTS))
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
