// The state of the walk over the user's code, and the rules that it applies to each cursor.
#ifndef SIM_CHECK_WALK_H
#define SIM_CHECK_WALK_H

#include "front/cursor.h"
#include "front/describe.h"
#include "front/diagnostics.h"

typedef struct Function Function;

typedef struct Call {
    Function *callee;   // NULL for a function of the library
    const char *name;   // of that library function
    const char *stages; // that may reach it
    unsigned offset;
} Call;

struct Function {
    CXCursor cursor;
    bool is_entry;
    MslStage stage;
    Call *calls;
    size_t call_count;
    size_t threadgroup_bytes;
    enum { UNVISITED, IN_PROGRESS, VISITED } state;
};

typedef struct Walk {
    MslSource *source;
    Arena *arena;
    Describer *describer;
    Function **functions;
    size_t function_count;
    Function *function;       // the one being walked, if any
    CXCursor *used_constants; // the program-scope variables that have been met in expressions
    size_t used_constant_count;
    const char *headers; // those that the source includes, with a space after each
    bool has_borrowed_spaces;
    bool in_template; // as written, and not instantiated: its types are not known yet
} Walk;

#define REPORT(walk, cursor, ...) report_error((walk)->source, cursor_offset((walk)->source, cursor), __VA_ARGS__)

// An expression without the parentheses and the implicit conversions around it.
CXCursor bare_expression(CXCursor expression);
// The parameter of the callee that an argument of a call goes to. A null cursor for the object of an operator.
CXCursor parameter_for(CXCursor call, int argument);

void check_spaces(Walk *walk, CXCursor cursor);
bool uses_borrowed_spaces(const MslSource *source);
void check_borrowed_spaces(Walk *walk, CXCursor cursor);
void check_storage(Walk *walk, CXCursor cursor);
void check_constants(Walk *walk, CXCursor cursor);
void check_conversion(Walk *walk, CXCursor cursor, CXCursor parent);
const char *included_headers(const MslSource *source);
void check_included(Walk *walk, CXCursor use, CXCursor declaration);
void check_language(Walk *walk, CXCursor cursor);
void check_availability(Walk *walk, CXCursor cursor);
void check_call_graph(Walk *walk);

#endif
