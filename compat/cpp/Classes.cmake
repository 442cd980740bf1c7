# Puts the classes of SPIRV-Cross's C++ API into its archives. The two options have that project's names.

set(SPIRV_CROSS_NAMESPACE_OVERRIDE "" CACHE STRING "The namespace of SPIRV-Cross's C++ API, instead of spirv_cross")
option(SPIRV_CROSS_EXCEPTIONS_TO_ASSERTIONS "SPIRV-Cross's C++ API aborts where it would throw" OFF)

# The classes wrap a copy of the C layer that has private names; core.hpp says why.
set(private_names ${CMAKE_CURRENT_BINARY_DIR}/private_names.h)
execute_process(COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=${private_names}
                        -P ${PROJECT_SOURCE_DIR}/cmake/PrefixSymbols.cmake)
file(GLOB c_headers *.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_headers})

function(smelt_add_classes target)
  list(TRANSFORM ARGN REPLACE "(.+)" "cpp/\\1.cpp")
  target_sources(${target} PRIVATE ${ARGN})
  target_include_directories(${target} PRIVATE include/spirv_cross ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/FI,-include>${private_names}")
  if(SPIRV_CROSS_NAMESPACE_OVERRIDE)
    target_compile_definitions(${target} PUBLIC SPIRV_CROSS_NAMESPACE_OVERRIDE=${SPIRV_CROSS_NAMESPACE_OVERRIDE})
  endif()
  if(SPIRV_CROSS_EXCEPTIONS_TO_ASSERTIONS)
    target_compile_definitions(${target} PUBLIC SPIRV_CROSS_EXCEPTIONS_TO_ASSERTIONS)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-fno-exceptions>)
  endif()
endfunction()

smelt_add_classes(spirv-cross-core module decorations types constants entry_points resources parser)
target_sources(spirv-cross-core PRIVATE ${sources} $<TARGET_OBJECTS:smelt_objects>)
smelt_add_classes(spirv-cross-glsl glsl)
smelt_add_classes(spirv-cross-reflect reflect)
smelt_add_classes(spirv-cross-msl msl msl_options msl_requests msl_answers msl_standalone)

# As in SPIRV-Cross, whose packages a client finds one by one, the installed archives need the others named too.
target_link_libraries(spirv-cross-glsl PRIVATE $<BUILD_INTERFACE:spirv-cross-core>)
target_link_libraries(spirv-cross-reflect PRIVATE $<BUILD_INTERFACE:spirv-cross-glsl>)
target_link_libraries(spirv-cross-msl PRIVATE $<BUILD_INTERFACE:spirv-cross-glsl>)
