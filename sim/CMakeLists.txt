# smelt-sim needs clang and libclang of one version, libyaml, libpng and the Vulkan loader. Without them it is skipped.

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(STATUS "Skipping smelt-sim, which is for Linux only")
  return()
endif()

find_program(SMELT_CLANG NAMES clang-19 DOC "The clang 19 that smelt-sim runs")
if(SMELT_CLANG)
  get_filename_component(llvm_prefix "${SMELT_CLANG}" REALPATH)
  get_filename_component(llvm_prefix "${llvm_prefix}/../.." ABSOLUTE)
  find_path(SMELT_LIBCLANG_INCLUDE clang-c/Index.h PATHS "${llvm_prefix}/include" NO_DEFAULT_PATH)
  find_library(SMELT_LIBCLANG clang PATHS "${llvm_prefix}" PATH_SUFFIXES lib lib64 NO_DEFAULT_PATH)
endif()
find_path(SMELT_YAML_INCLUDE yaml.h)
find_library(SMELT_YAML yaml)
find_path(SMELT_PNG_INCLUDE png.h)
find_library(SMELT_PNG png)
find_path(SMELT_VULKAN_INCLUDE vulkan/vulkan.h)
find_library(SMELT_VULKAN vulkan)

foreach(dependency CLANG LIBCLANG_INCLUDE LIBCLANG YAML_INCLUDE YAML PNG_INCLUDE PNG VULKAN_INCLUDE VULKAN)
  if(NOT SMELT_${dependency})
    message(STATUS "Skipping smelt-sim: SMELT_${dependency} was not found "
                   "(Debian: clang-19 libclang-19-dev libyaml-dev libpng-dev libvulkan-dev)")
    return()
  endif()
endforeach()

# The Metal library travels inside the program.
file(GLOB_RECURSE metal_headers CONFIGURE_DEPENDS metal/*.h metal/*.inc)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_headers.c)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/metal -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedHeaders.cmake
  DEPENDS ${metal_headers} EmbedHeaders.cmake
  COMMENT "Embedding the Metal library"
  VERBATIM)

file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS *.c)
add_executable(smelt_sim ${sim_sources} ${embedded})
# A compiled shader finds its runtime among the program's own symbols.
set_target_properties(smelt_sim PROPERTIES OUTPUT_NAME smelt-sim RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                           ENABLE_EXPORTS ON C_VISIBILITY_PRESET default)
target_compile_definitions(smelt_sim PRIVATE _GNU_SOURCE SMELT_CLANG_PATH="${SMELT_CLANG}")
target_include_directories(smelt_sim PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(smelt_sim SYSTEM PRIVATE ${SMELT_LIBCLANG_INCLUDE} ${SMELT_YAML_INCLUDE}
                                                    ${SMELT_PNG_INCLUDE} ${SMELT_VULKAN_INCLUDE})
# In a Debug build the static library's internal names have no prefix, and would meet the simulator's.
set(library $<IF:$<AND:$<CONFIG:Debug>,$<TARGET_EXISTS:smelt_shared>>,smelt_shared,smelt>)
target_link_libraries(smelt_sim PRIVATE ${library} ${SMELT_LIBCLANG} ${SMELT_YAML} ${SMELT_PNG} ${SMELT_VULKAN}
                                        ${CMAKE_DL_LIBS} m)
install(TARGETS smelt_sim RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
