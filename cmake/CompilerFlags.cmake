# The language, warnings and sanitizers of every target in this directory and below.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(MSVC)
  add_compile_options(/W3 $<$<BOOL:${SMELT_WERROR}>:/WX>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${SMELT_WERROR}>:-Werror>)
  # After a longjmp, a function reads only its failure and its `error` argument, which it never assigns.
  add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-Wno-clobbered>)
endif()

# -O3 makes the library a third larger, and no faster.
if(top_level)
  string(REPLACE -O3 -O2 CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
  string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

# The tables of names and flags are mostly pointers. Packed, their relocations take 2 KB instead of 80.
if(top_level AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS LINKER:--fatal-warnings,-z,pack-relative-relocs)
  check_c_source_compiles([[
    #include <features.h>
    _Static_assert(__GLIBC_PREREQ(2, 36), "the loader is too old");
    int main(void) { return 0; }
  ]] SMELT_HAVE_PACKED_RELOCATIONS)
  unset(CMAKE_REQUIRED_LINK_OPTIONS)
  if(SMELT_HAVE_PACKED_RELOCATIONS)
    add_link_options(LINKER:-z,pack-relative-relocs)
  endif()
endif()

if(SMELT_SANITIZE)
  add_compile_options(-fsanitize=${SMELT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SMELT_SANITIZE})
endif()
