# `smelt_tests` builds every program that tests/run.py needs beside the product.

add_custom_target(smelt_tests)
find_package(Threads)

file(GLOB programs CONFIGURE_DEPENDS api/*.c)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(test_${name} PRIVATE smelt_spvc_objects smelt smelt_internals Threads::Threads)
  add_dependencies(smelt_tests test_${name})
endforeach()

add_executable(write_spirv EXCLUDE_FROM_ALL dxbc/write_spirv.c)
target_link_libraries(write_spirv PRIVATE smelt)
add_dependencies(smelt_tests write_spirv)

# Adds fuzz/NAME.c with these other sources of the project, as a libFuzzer target in a build that has libFuzzer.
function(add_fuzz_target name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS fuzz/${name}.c ${ARGN})
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${sources})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  if(SMELT_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE fuzz/replay.c)
  endif()
  add_dependencies(smelt_tests fuzz_${name})
endfunction()

add_fuzz_target(formats cli/formats.c cli/encoding.c cli/bytes.c)
target_link_libraries(fuzz_formats PRIVATE smelt)
foreach(name module spvc root_signature bytecode)
  add_fuzz_target(${name})
  target_link_libraries(fuzz_${name} PRIVATE smelt_spvc_objects smelt)
endforeach()

if(SMELT_SANITIZE MATCHES fuzzer)
  target_sources(fuzz_module PRIVATE fuzz/mutate_spirv.c)
  target_sources(fuzz_spvc PRIVATE fuzz/mutate_spirv.c)
  target_sources(fuzz_bytecode PRIVATE fuzz/mutate_in_place.c)
endif()

if(TARGET smelt_sim)
  add_fuzz_target(pipeline sim/base/*.c sim/pipeline/*.c)
  target_link_libraries(fuzz_pipeline PRIVATE ${SMELT_YAML} m)
  target_link_options(fuzz_pipeline PRIVATE LINKER:--wrap=exit,--wrap=yaml_parser_load)
  add_fuzz_target(prepass sim/base/*.c sim/front/lexer.c sim/front/tokens.c sim/front/print.c sim/front/execute.c
                  sim/front/marks.c sim/front/rewrite*.c)
  foreach(target fuzz_pipeline fuzz_prepass)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/sim)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  endforeach()
endif()

if(SMELT_BUILD_COMPAT AND CMAKE_CXX_COMPILER_LOADED)
  add_subdirectory(compat)
endif()
