# SPIRV-Cross's APIs on libsmelt's public one, under SPIRV-Cross's library and target names.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(smelt_spvc_objects OBJECT ${sources})
target_include_directories(smelt_spvc_objects PUBLIC include/spirv_cross PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(smelt_spvc_objects PRIVATE SPVC_EXPORT_SYMBOLS)
if(NOT MSVC)
  set_source_files_properties(other_back_ends.c PROPERTIES COMPILE_OPTIONS -Wno-unused-parameter)
endif()

if(NOT SMELT_BUILD_COMPAT)
  return()
endif()

set(api_version 0.68.0)
set(objects $<TARGET_OBJECTS:smelt_spvc_objects> $<TARGET_OBJECTS:smelt_objects>)
add_library(spirv-cross-c STATIC ${objects})
add_library(spirv-cross-c-shared SHARED ${objects})
set_target_properties(spirv-cross-c-shared PROPERTIES VERSION ${api_version} SOVERSION 0)
if(APPLE)
  target_link_options(spirv-cross-c-shared PRIVATE "LINKER:-exported_symbol,_spvc_*")
elseif(NOT WIN32)
  target_link_options(spirv-cross-c-shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# Static users of the C API name these archives too. Those that get no C++ class stay empty, so that link lines work.
set(archives core glsl hlsl msl cpp reflect util)
list(TRANSFORM archives PREPEND spirv-cross-)
file(GENERATE OUTPUT placeholder.c CONTENT "typedef int spvc_placeholder;\n")
add_library(smelt_spvc_placeholder OBJECT ${CMAKE_CURRENT_BINARY_DIR}/placeholder.c)
foreach(target IN LISTS archives)
  add_library(${target} STATIC $<TARGET_OBJECTS:smelt_spvc_placeholder>)
endforeach()
if(CMAKE_CXX_COMPILER_LOADED)
  include(cpp/Classes.cmake)
endif()

# These names are also a system's SPIRV-Cross's, so a plain install leaves them out.
set(on_request COMPONENT spirv-cross EXCLUDE_FROM_ALL)
foreach(target spirv-cross-c spirv-cross-c-shared ${archives})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include/spirv_cross>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/spirv_cross>)
  if(SMELT_INSTALL)
    string(REPLACE "-" "_" package ${target})
    install(TARGETS ${target} EXPORT ${package}Config
            ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} ${on_request}
            LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} ${on_request}
            RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} ${on_request})
    install(EXPORT ${package}Config DESTINATION ${CMAKE_INSTALL_DATADIR}/${package}/cmake ${on_request})
  endif()
endforeach()

if(SMELT_INSTALL)
  install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${on_request})
  foreach(name spirv-cross-c spirv-cross-c-shared)
    smelt_install_pkg_config(${name} ${api_version} "SPIRV-Cross's C API, implemented by smelt" spirv_cross
                             ${on_request})
  endforeach()
endif()
