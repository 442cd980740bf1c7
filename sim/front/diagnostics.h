// Compiler-style messages on the user's own lines, in Metal's words.
#ifndef SIM_FRONT_DIAGNOSTICS_H
#define SIM_FRONT_DIAGNOSTICS_H

#include "front/source.h"

#include <clang-c/Index.h>

// `offset` is a place in the source text.
void report_error(MslSource *source, unsigned offset, const char *format, ...) __attribute__((format(printf, 3, 4)));
void report_warning(MslSource *source, unsigned offset, const char *format, ...) __attribute__((format(printf, 3, 4)));
// Reports unless the target is at least `macos` or `ios`, whichever applies.
void report_unless_available(MslSource *source, unsigned offset, const char *what, unsigned macos, unsigned ios);
unsigned count_clang_errors(const MslSource *source, CXTranslationUnit unit);
void report_clang_diagnostics(MslSource *source, CXTranslationUnit unit);

// Text from clang, with Metal's names for address spaces, vectors and matrices.
const char *in_metal_words(Arena *arena, const char *text);

#endif
