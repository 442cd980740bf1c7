// MSL text as tokens. The rewriting passes attach edits to them, and printing the result gives C++ for OpenCL with the
// same lines.
#ifndef SIM_FRONT_SOURCE_H
#define SIM_FRONT_SOURCE_H

#include "front/module.h"

typedef enum TokenKind { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_PUNCTUATION } TokenKind;

// What a brace opens.
typedef enum Scope { SCOPE_CODE, SCOPE_NAMESPACE, SCOPE_RECORD } Scope;

typedef struct Token Token;
struct Token {
    TokenKind kind;
    const char *text;
    unsigned offset, length;
    Token *partner; // of a bracket
    Token *parent;  // the innermost opening bracket around it
    Scope scope;

    const char *before, *replacement, *after; // the edits; NULL for none
    unsigned printed_offset;
    const char *array; // before a subscript: the array, as it is printed
};

// A preprocessor line. These lie between the tokens.
typedef struct Directive {
    unsigned offset, length;
    const char *text; // after the '#' and any spaces
    unsigned printed_offset;
} Directive;

typedef struct SourceAttribute {
    MslAttribute attribute;
    Token *constant_name; // the function constant that it declares, if any
    Token *last;          // the end of its specifier
} SourceAttribute;

struct MslSource {
    Arena *arena;
    const char *path, *text;
    MslOptions options;
    bool preprocessed; // clang has expanded the macros and includes, and left line markers

    Token *tokens; // with TOKEN_END on either side, so that a pass can look a few tokens past both ends
    size_t token_count;
    bool balanced;
    Directive *directives;
    size_t directive_count;
    SourceAttribute *attributes; // the translation unit names them by their index
    size_t attribute_count;

    bool has_methods;
    bool generic_references; // `thread T&` is generic, and not just `const thread T&`
    const char *unit;        // the translation unit to check
    unsigned errors;
    const char **messages; // those given so far
    size_t message_count;
};

#define UNIT_FILE_NAME "/smelt-sim/shader.clcpp" // the name under which libclang sees the text

// Prefixes of the names and annotations that rewriting adds.
#define ATTRIBUTE_ANNOTATION "attribute "
#define ARGUMENT_ENUMERATOR "__smelt_argument_"
#define THREADGROUP_TYPEDEF "__smelt_shared_"
#define THREAD_MARK "__SMELT_THREAD"

// The address spaces that clang takes for `device`.
#define BORROWED_SPACES "object_data ray_data threadgroup_imageblock"

#define for_each_token(token, source) for (Token *token = (source)->tokens; token->kind != TOKEN_END; token++)

// lexer.c
void source_tokenize(MslSource *source);

// tokens.c
bool token_is(const Token *token, const char *text);
bool token_is_one_of(const Token *token, const char *texts);
bool token_opens_attributes(const Token *token);
// The token after this one, or after the brackets that it opens.
Token *token_skip(Token *token);
// The '>' that would end template arguments that start at `open`, or NULL.
Token *token_closing_angle(Token *open);
// The next token of a declaration, past any template arguments.
Token *token_next_in_declaration(Token *token);
// The first token after the qualifiers that follow the parameters of a method, which start at `open`.
Token *token_after_qualifiers(Token *open);
Token *token_statement_start(Token *token);
bool token_is_in_code(const Token *token);
// The tokens from `first` up to `end`, as written, on one line.
char *tokens_text(const MslSource *source, const Token *first, const Token *end);
void tokens_erase(Token *first, const Token *end);
void token_prepend(const MslSource *source, Token *token, const char *text);
void token_append(const MslSource *source, Token *token, const char *text);
// Makes clang report an error here, unless the preprocessor skips the place.
void token_refuse(const MslSource *source, Token *token, const char *message);

// Runs the rewriting passes on fresh tokens, and prints the unit to check.
void source_rewrite(MslSource *source);
void rewrite_words(MslSource *source);
void rewrite_swizzles(MslSource *source);
void rewrite_attributes(MslSource *source);
void rewrite_records(MslSource *source);
void rewrite_templates(MslSource *source);
void rewrite_spaces(MslSource *source);
void rewrite_conditionals(MslSource *source);

// execute.c
// Gives each function constant a value that is known only at run time.
void rewrite_function_constants(MslSource *source);

// print.c
const char *source_print(MslSource *source, bool to_execute);
// From a place in the printed text to its token; or to where that, or its directive, starts in the source.
Token *source_token_at(const MslSource *source, unsigned printed_offset);
unsigned source_offset_of(const MslSource *source, unsigned printed_offset);

// preprocess.c
bool source_needs_preprocessor(const MslSource *source);
MslStatus source_preprocess(MslSource *source);

#endif
