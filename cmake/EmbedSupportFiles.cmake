# Writes every FOLDER/*.metal into the C file OUTPUT, as the table that msl/support.h declares.
# usage: cmake -DFOLDER=... -DOUTPUT=... -P EmbedSupportFiles.cmake

file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.metal)
list(TRANSFORM names REPLACE "\\.metal$" "")
list(SORT names)
list(LENGTH names count)

set(rows "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name}.metal text)
  string(REGEX MATCHALL "smelt_[a-z0-9_]+" mentioned "${text}")
  list(TRANSFORM mentioned REPLACE "^smelt_" "")
  list(REMOVE_DUPLICATES mentioned)
  set(uses "")
  foreach(other IN LISTS mentioned)
    list(FIND names ${other} index)
    if(index GREATER -1 AND NOT other STREQUAL name)
      string(APPEND uses "\"${other}\\0\" ")
    endif()
  endforeach()
  string(REPLACE "\r" "" text "${text}")
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  string(REPLACE "??" "?\\?" text "${text}") # would start a trigraph
  string(REPLACE "\n" "\\n\"\n     \"" text "${text}")
  string(APPEND rows "    {\"${name}\\0\" ${uses}\"\\0\"\n     \"${text}\"},\n")
endforeach()

file(WRITE ${OUTPUT}
     "// Generated from src/msl/support by cmake/EmbedSupportFiles.cmake.\n"
     "#include \"msl/support.h\"\n\n"
     "const MslSupportFile msl_support_files[] = {\n${rows}};\n\n"
     "const size_t msl_support_file_count = ${count};\n")
