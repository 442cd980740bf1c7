/* A signature is saved bare, or as a run of string literals and of macros that stand for such runs:
 *
 *     #define Samplers "StaticSampler(s0)"
 *     #define Main "CBV(b0), " Samplers
 *
 * This is no preprocessor. What would take one, such as a macro that has two definitions, is reported as an obstacle.
 */
#include "d3d/signature_source.h"

#include "base/text.h"

enum { DEEPEST_MACRO = 32, MOST_WORK = 1 << 24 };

typedef enum RunKind { RUN_STRINGS, RUN_MACRO, RUN_ATTRIBUTE } RunKind;

typedef struct Run {
    RunKind kind;
    D3dSpan text;
    D3dSpan name;   /* of the macro, or of the function that has the attribute */
    bool is_used;   /* by another run */
    bool has_rival; /* another text under the same name, as in the two branches of an #if */
} Run;

typedef struct Finder {
    Arena *arena;
    const char *end;
    LIST(Run *) runs;
    Map macros, attributes; /* by name: the last run */
    Run *first_attribute;
    size_t work; /* bytes read in runs */
    D3dSignatureSource source;
} Finder;

static void spend(Finder *f, const char *from, const char *to) {
    f->work += 1 + (size_t)(to - from);
    if (f->work > MOST_WORK)
        fail(f->arena->failure, SMELT_ERROR_LIMIT, "the root signature's macros expand to too much text");
}

static void meet_obstacle(Finder *f, D3dSpan obstacle) {
    if (!f->source.obstacle.start)
        f->source.obstacle = obstacle;
}

/* Adds the strings of a run to the pieces, and returns where the run ends. Without a depth, macros are only skipped. */
static const char *expand(Finder *f, const Run *run, uint32_t depth) {
    if (run->has_rival)
        meet_obstacle(f, run->name);
    for (const char *at = run->text.start;;) {
        D3dSpan word = d3d_next_word(at, f->end);
        spend(f, at, word.end);
        if (d3d_starts_with(word.start, f->end, "\"")) {
            D3dSpan piece = {word.start + 1, d3d_string_end(word.start + 1, f->end)};
            spend(f, piece.start, piece.end);
            list_push(f->arena, &f->source.pieces, piece);
            at = piece.end + (piece.end < f->end);
            continue;
        }
        if (word.start == f->end || (run->kind == RUN_MACRO && d3d_end_of_line(at, word.start) < word.start))
            return at;
        if (word.start == word.end) {
            if (run->kind == RUN_ATTRIBUTE && *word.start != ')')
                meet_obstacle(f, (D3dSpan){word.start, word.start + 1});
            return at;
        }
        at = word.end;
        Run *macro = depth ? map_get(&f->macros, d3d_key(word)) : NULL;
        if (macro && macro != run) {
            macro->is_used = true;
            expand(f, macro, depth - 1);
        } else {
            meet_obstacle(f, word);
        }
    }
}

static Run *add_run(Finder *f, RunKind kind, const char *start) {
    Run *run = arena_new(f->arena, Run);
    *run = (Run){.kind = kind, .text.start = start};
    list_push(f->arena, &f->runs, run);
    run->text.end = expand(f, run, 0);
    return run;
}

static bool are_rivals(Finder *f, const Run *earlier, const Run *later) {
    if (later->kind == RUN_MACRO)
        return !d3d_is_same(earlier->text, later->text);
    /* Of two attributes on one function DXC takes the later, unless an #else or #elif makes them alternatives. */
    spend(f, earlier->text.end, later->text.start);
    return d3d_skip_past(earlier->text.end, later->text.start, "#el") < later->text.start;
}

static void name_run(Finder *f, Map *names, Run *run, D3dSpan name) {
    run->name = name;
    Run *earlier = map_get(names, d3d_key(name));
    if (earlier) {
        run->has_rival = earlier->has_rival || are_rivals(f, earlier, run);
        earlier->is_used = true; /* so that only the later one can be chosen */
    }
    map_set(f->arena, names, d3d_key(name), run);
}

/* From inside an attribute's brackets, past any further attributes, to the name before the next parenthesis. */
static D3dSpan function_after(Finder *f, const char *at) {
    D3dSpan name = {at, at};
    for (int depth = 1; at < f->end;) {
        D3dSpan word = d3d_next_word(at, f->end);
        spend(f, at, word.end);
        if (word.start < word.end)
            name = word;
        else if (word.start == f->end || (depth == 0 && *word.start == '('))
            break;
        else
            depth += (*word.start == '[') - (*word.start == ']');
        at = word.end + (word.start == word.end);
    }
    return name;
}

static void find_runs(Finder *f) {
    for (const char *at = f->source.text; (at = d3d_skip_blanks(at, f->end)) < f->end;) {
        D3dSpan word = d3d_next_word(at + (*at == '#'), f->end), next = d3d_next_word(word.end, f->end);
        if (*at == '"') {
            at = add_run(f, RUN_STRINGS, at)->text.end;
        } else if (*at == '#' && d3d_is_word(word, "define")) {
            Run *macro = add_run(f, RUN_MACRO, next.end);
            name_run(f, &f->macros, macro, next);
            at = macro->text.end;
        } else if (d3d_is_word(word, "RootSignature") && d3d_starts_with(next.start, f->end, "(")) {
            Run *attribute = add_run(f, RUN_ATTRIBUTE, next.start + 1);
            at = attribute->text.end;
            name_run(f, &f->attributes, attribute, function_after(f, at));
            if (f->source.attribute_count++ == 0)
                f->first_attribute = attribute;
        } else {
            at = word.end > at ? word.end : at + 1;
        }
    }
}

/* Other strings, such as an #include's, have no item of a signature at their start. */
static bool looks_like_signature(D3dSpan piece, bool has_more) {
    static const char *const openers[] = {"RootFlags", "RootConstants",   "CBV",          "SRV",
                                          "UAV",       "DescriptorTable", "StaticSampler"};
    const char *at = d3d_skip_blanks(piece.start, piece.end);
    D3dSpan word = d3d_next_word(at + d3d_starts_with(at, piece.end, ","), piece.end);
    const char *after = d3d_skip_blanks(word.end, piece.end);
    for (size_t i = 0; i < COUNT_OF(openers); i++)
        if (d3d_is_word(word, openers[i]))
            return after < piece.end ? *after == '(' : has_more;
    return piece.start == piece.end;
}

/* Makes a run the source, and returns whether it is a signature. */
static bool try_run(Finder *f, const Run *run) {
    f->source.pieces.count = 0;
    f->source.obstacle = (D3dSpan){0};
    expand(f, run, DEEPEST_MACRO);
    list_for_each (D3dSpan, piece, &f->source.pieces)
        if (looks_like_signature(*piece, f->source.pieces.count > 1))
            return true;
    return false;
}

/* dxc's -rootsig-define also takes a macro without quotes. Failing that, it is all of the text. */
static D3dSpan find_unquoted(Finder *f, D3dSpan text) {
    list_for_each (Run *, run, &f->runs) {
        if ((*run)->kind != RUN_MACRO)
            continue;
        D3dSpan body = {(*run)->text.start, d3d_end_of_line((*run)->text.start, f->end)};
        spend(f, body.start, body.end);
        if (d3d_length(body) && looks_like_signature(body, false) && !(*run)->has_rival && !(*run)->is_used)
            return body;
    }
    return text;
}

D3dSignatureSource d3d_find_signature(Arena *arena, D3dSpan text, const char *function) {
    Finder f = {.arena = arena, .end = text.end, .source.text = text.start};
    find_runs(&f);
    if (f.first_attribute) {
        const Run *own = map_get(&f.attributes, map_key_of_bytes(function, strlen(function)));
        f.source.is_of_function = own != NULL;
        try_run(&f, own ? own : map_get(&f.attributes, d3d_key(f.first_attribute->name)));
        return f.source;
    }
    list_for_each (Run *, run, &f.runs)
        try_run(&f, *run); /* marks the macros that it uses */
    list_for_each (Run *, run, &f.runs)
        if (!(*run)->is_used && try_run(&f, *run))
            return f.source;
    D3dSpan unquoted = find_unquoted(&f, text);
    D3dSignatureSource bare = {.text = text.start, .is_all_of_text = unquoted.start == text.start};
    list_push(arena, &bare.pieces, unquoted);
    return bare;
}
