/* Turns any bytes into identifiers that clash with nothing. The author's name survives wherever it can. */
#ifndef MSL_NAMES_H
#define MSL_NAMES_H

#include "ir/shader.h"

/* Names are checked and hashed in chunks, and printed with their padding, since a loop over a few bytes is hard to
 * predict. */
enum { MSL_NAME_CHUNK = 16, MSL_NAME_PADDING = 2 * MSL_NAME_CHUNK };

typedef struct Name {
    struct Name *next; /* in its bucket */
    uint32_t hash;
    uint32_t round, suffix; /* the last suffix that this stem was given, and when */
    uint32_t member_of;     /* the round of the last struct that has such a member */
    uint32_t length;
    uint8_t reserved;
    bool is_global, is_local, is_promised;
    char text[]; /* zeros pad it to a multiple of MSL_NAME_PADDING */
} Name;

/* For a string that one of the functions below has given. */
static inline const Name *msl_name_of(const char *text) {
    return (const void *)(text - offsetof(Name, text));
}

static inline void msl_put_name(Text *out, const char *text) {
    const Name *name = msl_name_of(text);
    if (name->length <= MSL_NAME_PADDING)
        text_append_padded(out, text, name->length, MSL_NAME_PADDING);
    else
        text_append(out, text, name->length);
}

typedef struct Names {
    Shader *shader;
    Name **buckets;
    uint32_t count, bucket_count;
    LIST(Name *) in_scope;
    uint32_t round, rounds;   /* each function, and each struct, counts its suffixes from 1 */
    LIST(Name *) temporaries; /* by number */
    uint32_t next_temporary;
    bool has_lookalike; /* of a temporary's name. Until there is one, those stay out of the buckets. */
} Names;

Names msl_create_names(Shader *shader);

/* Each takes a wish, which may be null, and a stem for when it is. */
const char *msl_global_name(Names *names, const char *wish, const char *stem);
const char *msl_local_name(Names *names, const char *wish, const char *stem);
const char *msl_temporary_name(Names *names);
void msl_name_members(Names *names, IrStruct *record);
/* Whether the struct that was named last has a member of this name, which was given here. */
bool msl_is_recent_member(const Names *names, const char *name);
/* Keeps later global names away from one that a local will want. */
void msl_promise_name(Names *names, const char *wish);

void msl_start_function(Names *names);
/* Frees the local names given since `in_scope` had this count. */
void msl_leave_scope(Names *names, uint32_t count);

typedef enum Reserved {
    RESERVED_NOT,
    RESERVED_AS_SCOPE,       /* harmless as a local: a namespace, an enum, or a name that the output never uses */
    RESERVED_IN_LIBRARY,     /* harmless as a member */
    RESERVED_ANYWHERE,       /* a keyword, a macro or a type */
    RESERVED_WITH_ANY_SHAPE, /* a scalar type */
    RESERVED_PREFIX,         /* no suffix helps */
} Reserved;

/* Of a text that zeros pad to whole chunks. tools/generate_reserved.py repeats it. */
static inline uint32_t msl_hash(const char *text, size_t length) {
    uint64_t hash = 0;
    const uint8_t *at = (const uint8_t *)text;
    do {
        UNROLLED
        for (size_t i = 0; i < MSL_NAME_CHUNK / 8; i++, at += 8) {
            uint64_t word = (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
                            (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
                            (uint64_t)at[7] << 56;
            hash = ((hash << 31 | hash >> 33) ^ word) * 0x9e3779b97f4a7c15u;
        }
    } while (at < (const uint8_t *)text + length);
    return (uint32_t)(hash >> 32);
}

static inline uint32_t msl_hash_bucket(uint32_t hash, uint32_t bucket_count) {
    return (uint32_t)((uint64_t)hash * bucket_count >> 32);
}

Reserved msl_reserved(const Name *name);

#endif
