# The clients of SPIRV-Cross's C++ API that test_cpp.py runs.

function(add_client name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(smelt_tests ${name})
endfunction()

add_client(reflect_on_smelt reflect.cpp spirv-cross-reflect)
add_client(metal_standalone metal.cpp spirv-cross-msl)

# The rest need the system's SPIRV-Cross.
find_path(SMELT_PEER_HEADERS spirv_cfg.hpp PATH_SUFFIXES spirv_cross)
find_library(SMELT_PEER_CORE libspirv-cross-core.a)
if(NOT SMELT_PEER_HEADERS OR NOT SMELT_PEER_CORE)
  return()
endif()
get_filename_component(folder ${SMELT_PEER_CORE} DIRECTORY)
add_library(smelt_peer INTERFACE)
target_include_directories(smelt_peer SYSTEM INTERFACE ${SMELT_PEER_HEADERS})
target_link_libraries(smelt_peer INTERFACE ${folder}/libspirv-cross-reflect.a ${folder}/libspirv-cross-glsl.a
                                           ${SMELT_PEER_CORE})
add_client(reflect_on_peer reflect.cpp smelt_peer)

# Away from its neighbours, smelt's spirv_msl.hpp includes the peer's spirv_glsl.hpp.
configure_file(${PROJECT_SOURCE_DIR}/compat/include/spirv_cross/spirv_msl.hpp overlay/spirv_msl.hpp COPYONLY)
file(GLOB overlay ${PROJECT_SOURCE_DIR}/compat/cpp/msl*.cpp)
list(FILTER overlay EXCLUDE REGEX msl_standalone)
add_client(metal_overlay "metal.cpp;${overlay}" smelt_peer smelt)
target_include_directories(metal_overlay PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/overlay)
target_compile_definitions(metal_overlay PRIVATE HAS_GLSL)
