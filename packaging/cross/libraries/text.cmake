# What the toolkit needs on every system.

library(z zlib adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c
  uncompr.c zutil.c)
headers(. zlib.h zconf.h)
package(ZLIB ZLIB::ZLIB "${version}" ARCHIVE z)

library(png libpng1.6 png.c png[e-m]*.c pngpread.c pngr*.c pngset.c pngtrans.c pngw*.c)
headers(. png.h pngconf.h)
configure_file(${root}/scripts/pnglibconf.h.prebuilt ${prefix}/include/pnglibconf.h COPYONLY)
target_include_directories(png PRIVATE ${prefix}/include)
package(PNG PNG::PNG "${version}" ARCHIVE png LINK ZLIB::ZLIB USES ZLIB)

# Only TrueType and OpenType, since HarfBuzz reads nothing else. Bitmap emoji are PNG files.
library(freetype freetype src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c
  src/base/ftmm.c src/base/ftsystem.c src/autofit/autofit.c src/cff/cff.c src/gzip/ftgzip.c
  src/psaux/psaux.c src/pshinter/pshinter.c src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c
  src/svg/svg.c src/truetype/truetype.c)
headers(freetype2 include/*)
file(STRINGS ${root}/include/freetype/config/ftmodule.h modules
  REGEX "^FT_USE_MODULE.* (autofit|tt|cff|psaux|psnames|pshinter|sfnt|ft_smooth|ft_svg)_")
list(JOIN modules "\n" modules)
file(CONFIGURE OUTPUT freetype/modules.h CONTENT "${modules}\n")
target_include_directories(freetype PRIVATE ${root}/include ${PROJECT_BINARY_DIR} ${prefix}/include)
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_USE_PNG
  FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype/modules.h>")
package(Freetype Freetype::Freetype "${version}" ARCHIVE freetype INCLUDE freetype2
  LINK PNG::PNG USES PNG)

library(harfbuzz harfbuzz src/harfbuzz.cc)
headers(harfbuzz src/hb*.h)
target_compile_definitions(harfbuzz PRIVATE HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE
  HB_NO_BUFFER_VERIFY HB_NO_DRAW HB_NO_GETENV HB_NO_MATH HB_NO_META HB_NO_STYLE)
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti $<$<BOOL:${WIN32}>:-Wa,-mbig-obj>)
package(harfbuzz harfbuzz::harfbuzz "${version}" ARCHIVE harfbuzz INCLUDE harfbuzz)

library(icuuc icu/source common/*.cpp)
list(FILTER files EXCLUDE REGEX "/(ucnv|serv)[^/]*$")
set_target_properties(icuuc PROPERTIES SOURCES "${files}")
file(COPY ${root}/common/unicode DESTINATION ${prefix}/include PATTERN uconfig.h EXCLUDE)
# The settings go into the header, since its users need them too.
set(settings U_STATIC_IMPLEMENTATION U_CHARSET_IS_UTF8 UCONFIG_NO_COLLATION UCONFIG_NO_CONVERSION
  UCONFIG_NO_FILE_IO UCONFIG_NO_FILTERED_BREAK_ITERATION UCONFIG_NO_FORMATTING UCONFIG_NO_IDNA
  UCONFIG_NO_SERVICE)
list(TRANSFORM settings REPLACE ".+" "#define \\0 1\n")
file(READ ${root}/common/unicode/uconfig.h uconfig)
string(JOIN "" settings ${settings})
file(CONFIGURE OUTPUT ${prefix}/include/unicode/uconfig.h CONTENT "@settings@@uconfig@" @ONLY)
target_include_directories(icuuc PRIVATE ${root}/common)
target_compile_definitions(icuuc PRIVATE $<$<COMPILE_LANGUAGE:CXX>:U_COMMON_IMPLEMENTATION>
  U_ENABLE_DYLOAD=0)
target_compile_options(icuuc PRIVATE -Os -fno-exceptions -include ${prefix}/include/unicode/uconfig.h)
package(ICU ICU::uc "${version}" ARCHIVE icuuc)

# Of ICU's 31 MB of data: the rules for graphemes, words and lines, the emoji properties, and the
# dictionaries without which a script's lines cannot be broken. A web page can afford only one.
set(items brkitr/root.res brkitr/res_index.res brkitr/char.brk brkitr/word.brk brkitr/line.brk
  uemoji.icu brkitr/thaidict.dict)
if(NOT EMSCRIPTEN)
  list(APPEND items brkitr/burmesedict.dict brkitr/khmerdict.dict brkitr/laodict.dict)
endif()
list(JOIN items "\n" items)
file(CONFIGURE OUTPUT icu/items.lst CONTENT "${items}\n")
file(GLOB whole ${root}/data/in/icudt*l.dat)
string(REGEX MATCH "icudt[0-9]+" data ${whole})
find_program(ICUPKG icupkg PATHS /usr/sbin REQUIRED)
find_program(GENCCODE genccode PATHS /usr/sbin REQUIRED)
add_custom_command(OUTPUT icu/${data}l_dat.c DEPENDS ${PROJECT_BINARY_DIR}/icu/items.lst
  COMMAND ${ICUPKG} --extract items.lst ${whole}
  COMMAND ${ICUPKG} --ignore-deps --add items.lst new ${data}l.dat
  COMMAND ${GENCCODE} --quiet --entrypoint ${data} ${data}l.dat
  WORKING_DIRECTORY icu VERBATIM)
target_sources(icuuc PRIVATE icu/${data}l_dat.c)
# genccode names the array after the file, which has a letter for the byte order.
set_source_files_properties(${PROJECT_BINARY_DIR}/icu/${data}l_dat.c PROPERTIES
  COMPILE_DEFINITIONS ${data}l_dat=${data}_dat)
