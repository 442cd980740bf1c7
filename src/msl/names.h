/* Turns any bytes into identifiers that clash with nothing. The author's name survives wherever it can. */
#ifndef MSL_NAMES_H
#define MSL_NAMES_H

#include "ir/shader.h"

typedef struct Name Name;

typedef struct Names {
    Shader *shader;
    Name **buckets;
    uint32_t count, bucket_count;
    LIST(Name *) in_scope;
    uint32_t round, rounds; /* each function, and each struct, counts its suffixes from 1 */
    uint32_t temporaries;
} Names;

Names msl_create_names(Shader *shader);

/* Each takes a wish, which may be null, and a stem for when it is. */
const char *msl_global_name(Names *names, const char *wish, const char *stem);
const char *msl_local_name(Names *names, const char *wish, const char *stem);
const char *msl_temporary_name(Names *names);
void msl_name_members(Names *names, IrStruct *record);
/* Whether the struct that was named last has such a member. */
bool msl_is_recent_member(Names *names, const char *name);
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

/* tools/generate_reserved.py repeats this hash. */
static inline uint32_t msl_hash_step(uint32_t hash, char character) {
    return (hash ^ (uint8_t)character) * 0x9e3779b1u;
}

static inline uint32_t msl_hash(const char *text, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = msl_hash_step(hash, text[i]);
    return hash;
}

static inline uint32_t msl_hash_bucket(uint32_t hash, uint32_t bucket_count) {
    return (uint32_t)((uint64_t)hash * bucket_count >> 32);
}

Reserved msl_reserved(const char *text, size_t length, uint32_t hash);

#endif
