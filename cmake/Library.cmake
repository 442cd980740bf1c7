# libsmelt. The static and the shared library hold the same objects.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
if(NOT SMELT_BYTECODE)
  file(GLOB_RECURSE bytecode_sources ${PROJECT_SOURCE_DIR}/src/bytecode/*.c)
  list(REMOVE_ITEM library_sources ${bytecode_sources})
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/api/module_bytecode.c PROPERTIES COMPILE_DEFINITIONS
                                                                                        SMELT_NO_BYTECODE)
endif()
file(GLOB support_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/msl/support/*.metal)

set(support_source ${PROJECT_BINARY_DIR}/generated/msl_support_files.c)
# The list is an input too, so that removing a file rebuilds the table.
file(GENERATE OUTPUT ${support_source}.list CONTENT "${support_files}")
add_custom_command(
  OUTPUT ${support_source}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/src/msl/support -DOUTPUT=${support_source}
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedSupportFiles.cmake
  DEPENDS ${support_files} ${support_source}.list ${PROJECT_SOURCE_DIR}/cmake/EmbedSupportFiles.cmake
  COMMENT "Embedding the MSL support functions"
  VERBATIM)

add_library(smelt_objects OBJECT ${library_sources} ${support_source})
target_compile_definitions(smelt_objects PRIVATE $<$<BOOL:${SMELT_BUILD_SHARED}>:SMELT_EXPORT>)

# Nearly all of a compilation's time is spent in these files. The others are optimised for size. None has padding in its
# code, or tables for unwinding, as no exception passes through them. Together that makes the library a fifth smaller, and a
# few percent slower.
if(top_level AND NOT MSVC)
  set(busy_files
      ".*/passes" "base/.*" "spirv/(index|module)" "ir/(build|build_values|ir|layout|metal|type)"
      "read/(blocks|common|composites|globals|instructions|types)" "tidy/(overflow|variable_uses)"
      "resource/(specialize|usage)" "stage/(io|records|reflection|rewrite|slots|usage|variables)"
      "bind/views" "legalize/(arithmetic|arithmetic_floats|globals|layout)" "msl/.*" "bytecode/.*")
  list(JOIN busy_files "|" busy_pattern)
  set(quiet_sources ${library_sources})
  list(FILTER quiet_sources EXCLUDE REGEX "/src/(${busy_pattern})\\.c$")
  set_source_files_properties(${quiet_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    target_compile_options(smelt_objects PRIVATE "$<$<CONFIG:Release>:-falign-functions=1;-falign-jumps=1;-falign-loops=1>")
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_compile_options(smelt_objects PRIVATE $<$<CONFIG:Release>:-fno-asynchronous-unwind-tables>)
  endif()
endif()

# These builds run the IR's verifier after each pass.
if(SMELT_SANITIZE)
  target_compile_definitions(smelt_objects PRIVATE SMELT_VERIFY=1)
elseif(top_level)
  target_compile_definitions(smelt_objects PRIVATE SMELT_VERIFY=$<CONFIG:Debug>)
endif()

# A static library's internal names share one namespace with the program's, so they get a prefix. Debug builds keep the
# plain names, and with them quick rebuilds.
add_library(smelt_internals INTERFACE)
target_include_directories(smelt_internals INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(smelt_objects PRIVATE smelt_internals)
if(NOT (top_level AND CMAKE_BUILD_TYPE STREQUAL Debug))
  file(GLOB_RECURSE library_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.h)
  set(prefix_header ${PROJECT_BINARY_DIR}/generated/symbol_prefix.h)
  add_custom_command(
    OUTPUT ${prefix_header}.stamp
    BYPRODUCTS ${prefix_header}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/src -DOUTPUT=${prefix_header}
            -P ${PROJECT_SOURCE_DIR}/cmake/PrefixSymbols.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${prefix_header}.stamp
    DEPENDS ${library_headers} ${PROJECT_SOURCE_DIR}/cmake/PrefixSymbols.cmake
    COMMENT "Listing the internal symbols"
    VERBATIM)
  add_custom_target(smelt_symbol_prefix DEPENDS ${prefix_header}.stamp)
  add_dependencies(smelt_objects smelt_symbol_prefix)
  target_compile_options(smelt_internals INTERFACE "$<IF:$<BOOL:${MSVC}>,/FI,-include>${prefix_header}")
endif()

function(smelt_add_library target kind)
  add_library(${target} ${kind} $<TARGET_OBJECTS:smelt_objects>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME smelt LINKER_LANGUAGE C)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

smelt_add_library(smelt STATIC)
add_library(smelt::smelt ALIAS smelt)

if(SMELT_BUILD_SHARED)
  smelt_add_library(smelt_shared SHARED)
  set_target_properties(smelt_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                                EXPORT_NAME shared)
  add_library(smelt::shared ALIAS smelt_shared)
  if(MSVC)
    set_target_properties(smelt_shared PROPERTIES ARCHIVE_OUTPUT_NAME smelt_shared)
  endif()
endif()
