/* The tokens of a root signature's text. Words compare without regard to case. */
#ifndef D3D_SCANNER_H
#define D3D_SCANNER_H

#include "d3d/signature_source.h"

typedef struct Scanner {
    Arena *arena;
    const D3dSignatureSource *source;
    D3dSpan text;      /* the source's pieces, joined */
    const char *token; /* a word, a number or one other character; at the text's end when there is none */
    size_t length;
} Scanner;

/* Stands at the first token of the signature. */
Scanner scanner_start(Arena *arena, const D3dSignatureSource *source);
void scanner_advance(Scanner *scanner);

bool scanner_is(const Scanner *scanner, const char *word);
bool scanner_accept(Scanner *scanner, const char *word);
void scanner_expect(Scanner *scanner, const char *word);
/* Removes the start of the token, if it is this. */
bool scanner_accept_prefix(Scanner *scanner, const char *prefix);
/* A number may have a sign, but only a float can be negative. */
uint32_t scanner_number(Scanner *scanner);
float scanner_float(Scanner *scanner);

/* Fails with the token's line and column. `wanted` completes "expected ...". */
_Noreturn void scanner_reject(const Scanner *scanner, const char *wanted);

#endif
