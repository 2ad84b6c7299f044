find_package(ICU REQUIRED COMPONENTS uc)
find_package(Threads REQUIRED)
zui_find(zui_external::harfbuzz)

zui_test(fonts
  SOURCES ../support/allocations.cpp embedded_test.cpp engine_test.cpp formats_test.cpp
    layout_test.cpp support.cpp tables_test.cpp unicode_test.cpp
  LINK zui::fonts ICU::uc zui_external::harfbuzz Threads::Threads
  INCLUDE fonts/src)
target_compile_definitions(test-fonts PRIVATE ZUI_FONT_REGULAR="${ZUI_FONT_REGULAR}")

include(ZuiEmbed)
function(embed_text name text)
  file(GENERATE OUTPUT ${name}.txt CONTENT "${text}")
  zui_embed(test-fonts ${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt)
endfunction()
embed_text(no_bytes "")
embed_text(eight_bytes 12345678)
embed_text(odd_bytes [[café; "@name@" \]])

if(LINUX)
  zui_test(font-folders
    SOURCES folders_test.cpp support.cpp ../../app/platform/linux/font_folders.cpp
    LINK zui::fonts
    INCLUDE app/include)
endif()
