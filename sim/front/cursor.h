// Conveniences over libclang.
#ifndef SIM_FRONT_CURSOR_H
#define SIM_FRONT_CURSOR_H

#include "front/source.h"

#include <clang-c/Index.h>

// Copies the string and disposes of it.
const char *take_string(Arena *arena, CXString string);
// The name as the user wrote it.
const char *cursor_name(Arena *arena, CXCursor cursor);

// Returns false for a place in the library.
bool location_in_source(const MslSource *source, CXSourceLocation location, unsigned *offset);
bool cursor_is_in_source(CXCursor cursor);
unsigned cursor_offset(const MslSource *source, CXCursor cursor);
// Whether the text from the start of a declaration up to its name holds `word`, after rewriting.
bool declaration_mentions(const MslSource *source, CXCursor declaration, const char *word);
bool cast_mentions(const MslSource *source, CXCursor cast, CXCursor operand, const char *word);

// The token at which a cursor stands, such as the name of a declaration; NULL in the library.
Token *cursor_token(const MslSource *source, CXCursor cursor);
// The file of sim/metal that holds a declaration, such as "math.h"; empty in the source.
const char *cursor_library_file(Arena *arena, CXCursor declaration);

// Remembers the array of a subscript, whose index a run then checks.
void cursor_note_subscript(MslSource *source, CXCursor subscript);

// A null cursor where there is none.
CXCursor cursor_first_child(CXCursor cursor);
CXCursor cursor_last_child(CXCursor cursor);

// What follows `prefix` in each of the declaration's annotations that start with it.
const char **cursor_annotations(Arena *arena, CXCursor declaration, const char *prefix, size_t *count);
// What follows `prefix` in the declaration's first annotation that starts with it, or NULL.
const char *cursor_annotation(Arena *arena, CXCursor declaration, const char *prefix);
MslAttribute *cursor_attributes(const MslSource *source, CXCursor declaration, size_t *count);

// MSL_NO_SPACE stands for the generic space too.
MslSpace type_space(CXType type);
bool type_is_generic(CXType type);
// The pointee of a pointer or reference, or an invalid type.
CXType type_pointee(CXType type);

#endif
