# What windows, Vulkan and glTF files need.

library(glfw3 glfw3 src/context.c src/init.c src/input.c src/monitor.c src/vulkan.c src/window.c
  src/win32_*.c src/wgl_context.c src/egl_context.c src/osmesa_context.c)
headers(GLFW include/GLFW/*.h)
target_compile_definitions(glfw3 PRIVATE _GLFW_WIN32 UNICODE _UNICODE)
package(glfw3 glfw "${version}" ARCHIVE glfw3 LINK gdi32)

header_only(VulkanHeaders Vulkan::Headers libvulkan-dev "vulkan;vk_video;volk.h;volk.c")
# An import library for the loader, for programs that call Vulkan themselves.
file(READ /usr/include/vulkan/vulkan_core.h core)
string(REGEX MATCHALL "VKAPI_CALL vk[A-Za-z0-9]+" functions "${core}")
list(TRANSFORM functions REPLACE "VKAPI_CALL " "")
string(JOIN "\n" exports "LIBRARY vulkan-1.dll" EXPORTS ${functions} vkCreateWin32SurfaceKHR "")
file(CONFIGURE OUTPUT vulkan-1.def CONTENT "${exports}")
add_custom_command(OUTPUT ${prefix}/lib/libvulkan-1.a DEPENDS ${PROJECT_BINARY_DIR}/vulkan-1.def
  COMMAND ${CMAKE_DLLTOOL} -d vulkan-1.def -l ${prefix}/lib/libvulkan-1.a VERBATIM)
add_custom_target(vulkan ALL DEPENDS ${prefix}/lib/libvulkan-1.a)
header_only(Vulkan Vulkan::Vulkan libvulkan-dev "" ARCHIVE vulkan-1 USES VulkanHeaders)

library(turbojpeg libjpeg-turbo j*.c transupp.c turbojpeg.c rdbmp.c rdppm.c wrbmp.c wrppm.c)
# The rest are programs, or are included by other files.
list(FILTER files EXCLUDE REGEX "/(jcstest|jpegtran|jstdhuff|j.colext|jdmrgext|jd...565)\\.c$")
set_target_properties(turbojpeg PROPERTIES SOURCES "${files}")
headers(. turbojpeg.h)
block()
  string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" VERSION "${version}")
  math(EXPR LIBJPEG_TURBO_VERSION_NUMBER "${CMAKE_MATCH_1} * 1000000 + ${CMAKE_MATCH_2} * 1000 + ${CMAKE_MATCH_3}")
  set(JPEG_LIB_VERSION 62)
  set(BITS_IN_JSAMPLE 8)
  set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
  set(INLINE inline)
  set(THREAD_LOCAL __thread)
  foreach(feature C_ARITH_CODING_SUPPORTED D_ARITH_CODING_SUPPORTED MEM_SRCDST_SUPPORTED)
    set(${feature} ON)
  endforeach()
  configure_file(${root}/win/jconfig.h.in jpeg/jconfig.h)
  configure_file(${root}/jconfigint.h.in jpeg/jconfigint.h)
  configure_file(${root}/jversion.h.in jpeg/jversion.h)
endblock()
target_include_directories(turbojpeg PRIVATE ${PROJECT_BINARY_DIR}/jpeg ${root})
target_compile_definitions(turbojpeg PRIVATE BMP_SUPPORTED PPM_SUPPORTED)
package(libjpeg-turbo libjpeg-turbo::turbojpeg "${version}" ARCHIVE turbojpeg)

library(webp libwebp src/dec/*.c src/dsp/*.c src/utils/*.c)
list(FILTER files EXCLUDE REGEX "/[^/]*(enc|cost|ssim|mips|msa|neon|bit_writer)[^/]*$")
set_target_properties(webp PROPERTIES SOURCES "${files}")
headers(webp src/webp/decode.h src/webp/types.h)
target_include_directories(webp PRIVATE ${root})
package(WebP WebP::webp "${version}" ARCHIVE webp)

library(meshoptimizer meshoptimizer src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp)
headers(. src/meshoptimizer.h)
package(meshoptimizer meshoptimizer::meshoptimizer "${version}" ARCHIVE meshoptimizer)

library(draco draco/src/draco attributes/*.cc compression/*.cc compression/*/*.cc
  compression/*/*/*.cc core/*.cc mesh/*.cc metadata/*.cc point_cloud/*.cc)
list(FILTER files EXCLUDE REGEX "/[^/]*(_test|kd_tree|float_points|stripifier)[^/]*$")
set_target_properties(draco PROPERTIES SOURCES "${files}" UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# Its files share their slow headers. Only the tests use the encoder, so that is not optimised.
foreach(file IN LISTS files)
  if(file MATCHES "encode[^/]*$")
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP encoder)
  elseif(file MATCHES "decode[^/]*$")
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP decoder)
  else()
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP common)
  endif()
endforeach()
set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/draco.dir/Unity/unity_encoder_cxx.cxx
  PROPERTIES COMPILE_OPTIONS -O0)
file(COPY ${root} DESTINATION ${prefix}/include FILES_MATCHING PATTERN *.h)
set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER
  BACKWARDS_COMPATIBILITY ATTRIBUTE_INDICES_DEDUPLICATION ATTRIBUTE_VALUES_DEDUPLICATION)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
string(JOIN "" features ${features})
file(CONFIGURE OUTPUT ${prefix}/include/draco/draco_features.h CONTENT "${features}")
target_include_directories(draco PRIVATE ${prefix}/include)
target_compile_options(draco PRIVATE -Wa,-mbig-obj)
package(draco draco::draco "${version}" ARCHIVE draco)

# For the example that puts the gizmo into Dear ImGui.
library(imgui imgui imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
  backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl2.cpp backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui PRIVATE ${root} ${prefix}/include)
headers(imgui im*.h)
headers(imgui/backends backends/*.h)
target_compile_options(imgui PRIVATE -O1)
package(imgui imgui::imgui "${version}" ARCHIVE imgui INCLUDE imgui LINK glfw imm32 opengl32 USES glfw3)
