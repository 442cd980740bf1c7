#include "claims.h"

#include "command.h"
#include "files.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

typedef struct Claim {
    Bytes identity;
    const char *name;
    bool appends; // it is a stream that leads to a file, as standard output can be
} Claim;

static bool identify(const char *path, FILE *standard_stream, Bytes *identity) {
    return is_standard_stream(path) ? system_stream_identity(standard_stream, identity)
                                    : system_file_identity(path, identity);
}

void claims_add(Claims *claims, const char *output) {
    PathKind kind = is_standard_stream(output) ? PATH_STREAM : system_path_kind(output);
    Claim claim = {.name = is_standard_stream(output) ? "standard output" : output, .appends = kind == PATH_STREAM};
    if (!identify(output, stdout, &claim.identity))
        return;
    claims->items = resize_block(claims->items, (claims->count + 1) * sizeof claim);
    claims->items[claims->count++] = claim;
    claims->replaces_files |= kind == PATH_FILE;
}

static int compare_claims(const void *a, const void *b) {
    return strcmp(((const Claim *)a)->identity.data, ((const Claim *)b)->identity.data);
}

bool claims_seal(Claims *claims) {
    if (claims->count)
        qsort(claims->items, claims->count, sizeof *claims->items, compare_claims);
    for (size_t i = 1; i < claims->count; i++) {
        const Claim *first = &claims->items[i - 1], *second = &claims->items[i];
        if (compare_claims(first, second) != 0 || (first->appends && second->appends))
            continue;
        if (strcmp(first->name, second->name) == 0)
            return usage_error("two outputs would both be %s; rename one, or translate them apart", first->name);
        return usage_error("two outputs would both be one file, %s and %s; rename one", first->name, second->name);
    }
    return true;
}

const char *claims_output_on(const Claims *claims, const char *input) {
    Claim wanted = {0};
    const Claim *found = claims->count && identify(input, stdin, &wanted.identity)
                             ? bsearch(&wanted, claims->items, claims->count, sizeof wanted, compare_claims)
                             : NULL;
    bytes_free(&wanted.identity);
    return found ? found->name : NULL;
}

void claims_free(Claims *claims) {
    for (size_t i = 0; i < claims->count; i++)
        bytes_free(&claims->items[i].identity);
    free(claims->items);
}
