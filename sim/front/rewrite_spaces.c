// Bridges the gaps between the address spaces of Metal and those of C++ for OpenCL.
#include "base/text.h"
#include "front/source.h"

// Clang takes all three for `device`.
static const char *const borrowed_spaces[] = {"object_data", "ray_data", "threadgroup_imageblock"};

static bool is_qualified_const(const Token *space) {
    for (int step = -1; step <= 1; step += 2)
        for (const Token *token = space + step; token_is_one_of(token, "const volatile"); token += step)
            if (token_is(token, "const"))
                return true;
    return false;
}

// Clang gives temporaries no address space, so `const thread T&` becomes a generic reference. The checker then refuses
// the device and threadgroup objects that this lets in.
static void rewrite_thread(const MslSource *source, Token *space) {
    Token *token = space;
    while (token->kind == TOKEN_WORD || token_is_one_of(token, ":: <"))
        token = token_is_one_of(token, "typename decltype") ? token_skip(token + 1) : token_next_in_declaration(token);
    // The elements of a generic array would be deduced with their address space.
    Token *function = space->parent;
    bool is_deduced = function && token_is(function, "(") && token_is(token_statement_start(function), "template");
    token += token_is(token, "(") && !is_deduced;
    if (token_is_one_of(token, "& * &&") && (is_qualified_const(space) || source->generic_references))
        space->replacement = THREAD_MARK;
}

// Metal ignores `thread` on a member or a result that is no pointer or reference.
static bool is_idle_thread(Token *space) {
    if (token_is_in_code(space) || token_is_one_of(token_statement_start(space), "typedef using"))
        return false;
    Token *token = space + 1;
    while (token->kind == TOKEN_WORD || token_is_one_of(token, ":: <"))
        token = token_next_in_declaration(token);
    if (token == space + 1 || token[-1].kind != TOKEN_WORD)
        return false;
    if (token_is(token, "("))
        return !token_is_one_of(token + 1, "* &");
    return space->parent && space->parent->scope == SCOPE_RECORD && token_is_one_of(token, "; , = [");
}

static bool is_constructor(Token *open) {
    const Token *first = token_statement_start(open);
    if (token_is(first, "template") && token_closing_angle((Token *)first + 1))
        first = token_closing_angle((Token *)first + 1) + 1;
    while (token_is_one_of(first, "constexpr explicit inline ~"))
        first++;
    bool is_out_of_line = token_is(open - 2, "::") && token_is(open - 3, open[-1].text);
    return is_out_of_line || (first + 1 == open && !token_is(first, "operator"));
}

// In Metal `constant` implies const. After a parameter list it qualifies a method, but one that makes or assigns the
// object cannot be const.
static void rewrite_constant(Token *space) {
    Token *open = token_is(space - 1, ")") && token_is_one_of(space + 1, "{ ; : = &") ? space[-1].partner : NULL;
    if (!is_qualified_const(space) && !(open && (is_constructor(open) || token_is(open - 1, "="))))
        space->replacement = "const constant";
}

// A number that tells apart the overloads which differ only in borrowed spaces; zero if there are none.
static unsigned borrowed_signature(const Token *first, const Token *end) {
    unsigned signature = 0;
    for (const Token *token = first; token < end; token++)
        for (unsigned i = 0; i < COUNT_OF(borrowed_spaces); i++)
            if (token_is(token, borrowed_spaces[i]))
                signature = signature * 61 + (unsigned)(token - first) * 4 + i + 1;
    return signature;
}

static const Token *method_name(const Token *open) {
    return open[-1].kind == TOKEN_WORD || !open[-1].partner ? open - 1 : open[-1].partner;
}

// Whether the struct has a method of that name for `device`, or an earlier one for a borrowed space.
static bool has_twin(Token *open) {
    for (Token *other = open->parent + 1; other < open->parent->partner; other = token_skip(other)) {
        if (other == open || !token_is(other, "(") || !token_is(method_name(other), method_name(open)->text))
            continue;
        const Token *end = token_after_qualifiers(other);
        for (const Token *token = other + 1; token < end; token++)
            if (token_is(token, "device") || (other < open && token_is_one_of(token, BORROWED_SPACES)))
                return true;
    }
    return false;
}

// An array parameter is a pointer, but libclang describes it as an array:
//
//     constant long sizes[3]          constant long (*sizes)
static void rewrite_array_parameters(const MslSource *source, Token *open) {
    bool has_space = false;
    for (Token *token = open + 1; token < open->partner; token = token_next_in_declaration(token)) {
        if (token_is_one_of(token, ", * & ( ="))
            has_space = false;
        has_space |= token_is_one_of(token, "device constant threadgroup");
        if (has_space && token->kind == TOKEN_WORD && token_is(token + 1, "[") && !token_opens_attributes(token + 1)) {
            token->replacement = arena_format(source->arena, "(*%s)", token->text);
            tokens_erase(token + 1, token_skip(token + 1));
        }
    }
}

// `open` starts the parameters of a function that is declared outside of code.
static void rewrite_signature(MslSource *source, Token *open) {
    Token *end = token_after_qualifiers(open);
    Token *thread = NULL;
    for (Token *token = open->partner; token < end; token++)
        if (token_is(token, "thread"))
            thread = token;
    if (!token_is_one_of(end, "{ ; : = ->") || open->replacement)
        return;

    bool is_method = open->parent && open->parent->scope == SCOPE_RECORD;
    source->has_methods |= is_method;
    rewrite_array_parameters(source, open);
    if (thread && (source->generic_references || is_qualified_const(thread) || is_constructor(open)))
        thread->replacement = THREAD_MARK;
    unsigned signature = borrowed_signature(open, end);
    // A method in a borrowed space is switched off where a twin can serve in its place.
    const char *negation = is_method && has_twin(open) ? "!" : "";
    if (signature)
        token_append(source, end - 1, arena_format(source->arena, " __SMELT_WHEN(%sbool(%uu)) ", negation, signature));
    else if (thread)
        token_append(source, end - 1, " __SMELT_PREFERRED ");
}

// The specification allows a threadgroup variable no initializer, but Apple's compiler is known to take `= {0}`.
static bool is_zero_list(const Token *equals) {
    return token_is(equals, "=") && token_is(equals + 1, "{") && token_is(equals + 2, "0") && token_is(equals + 3, "}");
}

// OpenCL has such variables only at the top of its own kernels, so each becomes a reference to storage elsewhere:
//
//     threadgroup float a[4];         typedef threadgroup float A[4]; A& a = __smelt::threadgroup_variable<...>();
static void rewrite_threadgroup_variables(const MslSource *source, Token *space) {
    Token *first = space;
    while (token_is_one_of(first - 1, "const volatile"))
        first--;
    if (!token_is_one_of(first - 1, "; { } :"))
        return;
    Token *end = first;
    for (; !token_is(end, ";"); end = token_next_in_declaration(end)) {
        if (end->kind == TOKEN_END || token_is_one_of(end, "* & }") ||
            (token_is(end, "(") && token_is_one_of(end + 1, "* &")))
            return;
        if (is_zero_list(end)) {
            tokens_erase(end, token_skip(end + 1));
            end->replacement = " _Pragma(\"GCC warning \\\"a threadgroup variable is not initialized\\\"\") ";
            end++;
        } else if (token_is_one_of(end, "= {")) {
            token_refuse(source, end, "a threadgroup variable cannot have an initializer");
            return;
        }
    }

    token_prepend(source, first, "typedef ");
    for (Token *token = first; token < end; token = token_next_in_declaration(token)) {
        if (token_is(token, "alignas"))
            tokens_erase(token, token_skip(token + 1));
        if (token->kind != TOKEN_WORD || !token_is_one_of(token + 1, "[ , ; = __attribute__"))
            continue;
        const char *type = arena_format(source->arena, THREADGROUP_TYPEDEF "%s", token->text);
        token->replacement = type;
        token_append(source, end,
                     arena_format(source->arena, " %s &%s = __smelt::threadgroup_variable<%s &, sizeof(%s), %u>();",
                                  type, token->text, type, type, token->offset));
    }
}

void rewrite_spaces(MslSource *source) {
    for_each_token (token, source) {
        if (token_is(token, "(") && !token_is_in_code(token))
            rewrite_signature(source, token);
        else if (token_is(token, "thread") && !token->replacement && is_idle_thread(token))
            token->replacement = "";
        else if (token_is(token, "thread") && !token->replacement)
            rewrite_thread(source, token);
        else if (token_is(token, "constant") && !token->replacement)
            rewrite_constant(token);
        else if (token_is(token, "threadgroup") && token_is_in_code(token) && token_is(token->parent, "{"))
            rewrite_threadgroup_variables(source, token);
    }
}
