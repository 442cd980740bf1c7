# smelt_add_shaders(<target> SOURCES <file>... [OPTIONS <flag>...] [OUTPUT_DIRECTORY <folder>] [REFLECTION]
#                   [LIBRARY <name>])
#
# Adds a target, built by default, that translates each source (SPIR-V, or anything else that smelt takes) to
# <folder>/<name>.metal, and with REFLECTION also to <name>.json. With LIBRARY, it makes one <name>.metallib of all the
# sources instead, and with REFLECTION one <name>.json. The folder defaults to <target> in the current binary directory.
# The target's SMELT_OUTPUTS property lists the files.
function(smelt_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REFLECTION" "OUTPUT_DIRECTORY;LIBRARY" "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES OR "LIBRARY" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: smelt_add_shaders(<target> SOURCES <file>... [OPTIONS <flag>...] "
                        "[OUTPUT_DIRECTORY <folder>] [REFLECTION] [LIBRARY <name>])")
  endif()
  if(NOT TARGET smelt::cli)
    message(FATAL_ERROR "smelt_add_shaders needs the smelt command: set SMELT_BUILD_CLI to ON before adding smelt")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target})
  endif()
  get_filename_component(folder ${arg_OUTPUT_DIRECTORY} ABSOLUTE BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})

  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source ${source} ABSOLUTE)
    list(APPEND sources ${source})
  endforeach()

  set(all_outputs "")
  if(arg_LIBRARY)
    string(REGEX REPLACE "\\.metallib$" "" stem ${folder}/${arg_LIBRARY})
    _smelt_add_command("${sources}" ${stem} .metallib)
  else()
    foreach(source IN LISTS sources)
      get_filename_component(name ${source} NAME)
      string(REGEX REPLACE "\\.(spv|spvasm|dxbc|dxil|cso|glsl|hlsl|slang)$" "" stem ${folder}/${name})
      _smelt_add_command(${source} ${stem} .metal)
    endforeach()
  endif()
  add_custom_target(${target} ALL DEPENDS ${all_outputs})
  set_target_properties(${target} PROPERTIES SMELT_OUTPUTS "${all_outputs}")
endfunction()

# One run of smelt for smelt_add_shaders, whose arguments it reads and to whose `all_outputs` it adds.
function(_smelt_add_command inputs stem suffix)
  set(outputs ${stem}${suffix})
  set(flags -o ${stem}${suffix} ${arg_OPTIONS})
  set(depfile "")
  if(arg_REFLECTION)
    list(APPEND outputs ${stem}.json)
    list(APPEND flags --reflection ${stem}.json)
  endif()
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.21) # from then on, every generator reads depfiles
    list(APPEND flags --depfile ${stem}.d)
    set(depfile DEPFILE ${stem}.d)
  endif()
  get_filename_component(folder ${stem} DIRECTORY)
  get_filename_component(name ${stem}${suffix} NAME)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND $<TARGET_FILE:smelt::cli> ${inputs} ${flags}
    DEPENDS ${inputs} $<TARGET_FILE:smelt::cli> ${depfile}
    COMMENT "Making ${name}"
    VERBATIM)
  set(all_outputs ${all_outputs} ${outputs} PARENT_SCOPE)
endfunction()
