#include "msl/names.h"

enum { MAX_NAME_LENGTH = 200, SPELLING_SIZE = MAX_NAME_LENGTH + MSL_NAME_CHUNK + 1 };

/* Each use equals the most reserved name that it can have. */
typedef enum NameUse {
    AS_GLOBAL = RESERVED_NOT,
    AS_LOCAL = RESERVED_AS_SCOPE,
    AS_MEMBER = RESERVED_IN_LIBRARY
} NameUse;

Names msl_create_names(Shader *shader) {
    uint32_t count = 32 + shader->inst_count / 4;
    return (Names){.shader = shader, .buckets = arena_array(&shader->arena, Name *, count), .bucket_count = count};
}

static void add_to_bucket(Names *names, Name *name) {
    Name **bucket = &names->buckets[msl_hash_bucket(name->hash, names->bucket_count)];
    name->next = *bucket;
    *bucket = name;
}

static void add_buckets(Names *names) {
    Name **old = names->buckets, **end = old + names->bucket_count;
    names->bucket_count *= 4;
    names->buckets = arena_array(&names->shader->arena, Name *, names->bucket_count);
    for (; old < end; old++) {
        for (Name *name = *old, *next; name; name = next) {
            next = name->next;
            add_to_bucket(names, name);
        }
    }
}

static inline Name *new_name(Names *names, size_t length) {
    size_t size = (length / MSL_NAME_PADDING + 1) * MSL_NAME_PADDING;
    Name *name = arena_alloc(&names->shader->arena, sizeof *name + size);
    name->length = (uint32_t)length;
    return name;
}

static inline void enter(Names *names, Name *name, uint32_t hash) {
    if (names->count++ > names->bucket_count)
        add_buckets(names);
    name->hash = hash;
    add_to_bucket(names, name);
}

static bool is_digit(char character) {
    return (uint8_t)(character - '0') < 10;
}

static bool is_letter(char character) {
    return (uint8_t)((character | 0x20) - 'a') < 26;
}

/* Without a branch, for sanitize_chunk. */
static bool is_alphanumeric(char character) {
    bool digit = is_digit(character), letter = is_letter(character);
    return digit | letter;
}

NOT_INLINED static void enter_temporaries(Names *names) {
    names->has_lookalike = true;
    list_for_each (Name *, name, &names->temporaries)
        enter(names, *name, msl_hash((*name)->text, (*name)->length));
}

/* Zeros must pad the text to whole chunks. */
static Name *intern(Names *names, const char *text, size_t length) {
    if (text[0] == 't' && is_digit(text[1]) && !names->has_lookalike)
        enter_temporaries(names);
    uint32_t hash = msl_hash(text, length);
    for (Name *name = names->buckets[msl_hash_bucket(hash, names->bucket_count)]; name; name = name->next) {
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
            return name;
        ir_spend(names->shader, 1); /* names can be made to collide */
    }
    Name *name = new_name(names, length);
    memcpy(name->text, text, MSL_NAME_CHUNK);
    if (length > MSL_NAME_CHUNK)
        memcpy(name->text, text, length);
    enter(names, name, hash);
    name->reserved = (uint8_t)msl_reserved(name);
    return name;
}

static Name *intern_string(Names *names, const char *string) {
    size_t length = strlen(string);
    return intern(names, memcpy(arena_alloc(&names->shader->arena, length + MSL_NAME_CHUNK), string, length), length);
}

static Name *intern_affixed(Names *names, const char *prefix, const Name *name, const char *suffix) {
    return intern_string(names, arena_join(&names->shader->arena, prefix, name->text, suffix));
}

/* Front ends append a signature in parentheses to a function's name. Two underscores in a row are reserved.
 * Null if nothing is left of the wish. */
NOT_INLINED static Name *intern_sanitized(Names *names, const char *wish) {
    char text[SPELLING_SIZE], *end = text;
    bool has_substance = false;
    if (is_digit(*wish))
        *end++ = '_';
    for (; end < text + MAX_NAME_LENGTH; wish++) {
        if (is_alphanumeric(*wish)) {
            *end++ = *wish;
            has_substance = true;
        } else if (!*wish || (*wish == '(' && has_substance)) {
            break;
        } else if (end == text || end[-1] != '_') {
            *end++ = '_';
        }
    }
    memset(end, 0, MSL_NAME_CHUNK);
    return has_substance ? intern(names, text, (size_t)(end - text)) : NULL;
}

/* Turns what no name can hold into underscores, and returns whether that is all that intern_sanitized would do.
 * It has no branch, so compilers make vector code of it. */
static inline bool sanitize_chunk(char *restrict text, const char *restrict wish) {
    uint8_t needs_more = 0;
    for (size_t i = 0; i < MSL_NAME_CHUNK; i++) {
        bool is_kept = is_alphanumeric(wish[i]) | !wish[i], is_next_kept = is_alphanumeric(wish[i + 1]) | !wish[i + 1];
        text[i] = is_kept ? wish[i] : '_';
        needs_more |= (uint8_t)((wish[i] == '(') | !(is_kept | is_next_kept));
    }
    return !needs_more;
}

static Name *intern_wish(Names *names, const char *wish) {
    char padded[SPELLING_SIZE], text[SPELLING_SIZE];
    size_t length = strlen(wish);
    if (length > MAX_NAME_LENGTH || !is_letter(*wish))
        return intern_sanitized(names, wish);
    memcpy(padded, wish, length + 1);
    memset(padded + length + 1, 0, MSL_NAME_CHUNK);
    for (size_t at = 0; at < length; at += MSL_NAME_CHUNK)
        if (!sanitize_chunk(text + at, padded + at))
            return intern_sanitized(names, wish);
    return intern(names, text, length);
}

NOT_INLINED static Name *make_legal(Names *names, Name *name, NameUse use) {
    while (name->reserved > use)
        name = name->reserved == RESERVED_PREFIX ? intern_affixed(names, "my_", name, "")
                                                 : intern_affixed(names, "", name, "0");
    return name;
}

/* The nearest name that the language allows. */
static inline Name *legal_name(Names *names, const char *wish, const char *stem, NameUse use) {
    Name *name = wish ? intern_wish(names, wish) : NULL;
    return name && name->reserved <= use ? name : make_legal(names, name ? name : intern_string(names, stem), use);
}

static inline bool is_free(const Names *names, const Name *name, NameUse use) {
    if (name->reserved > use)
        return false;
    if (use == AS_MEMBER)
        return name->member_of != names->round;
    return !name->is_global && !name->is_local && (use == AS_LOCAL || !name->is_promised);
}

NOT_INLINED static Name *with_free_suffix(Names *names, Name *base, NameUse use) {
    const char *separator = base->text[base->length - 1] == '_' ? "" : "_";
    for (;;) {
        Name *name =
            intern_string(names, arena_format(&names->shader->arena, "%s%s%u", base->text, separator, ++base->suffix));
        if (name->reserved == RESERVED_PREFIX) /* as "smelt" becomes "smelt_1" */
            name = intern_affixed(names, "my_", name, "");
        if (is_free(names, name, use))
            return name;
    }
}

static ALWAYS_INLINED Name *unique_name(Names *names, const char *wish, const char *stem, NameUse use) {
    Name *name = legal_name(names, wish, stem, use);
    if (name->round != names->round && use != AS_GLOBAL && !name->is_global)
        name->suffix = 0;
    name->round = names->round;
    return is_free(names, name, use) ? name : with_free_suffix(names, name, use);
}

const char *msl_global_name(Names *names, const char *wish, const char *stem) {
    Name *name = unique_name(names, wish, stem, AS_GLOBAL);
    name->is_global = true;
    return name->text;
}

static const char *take_local(Names *names, Name *name) {
    name->is_local = true;
    list_push(&names->shader->arena, &names->in_scope, name);
    return name->text;
}

const char *msl_local_name(Names *names, const char *wish, const char *stem) {
    return take_local(names, unique_name(names, wish, stem, AS_LOCAL));
}

static Name *new_temporary(Names *names, uint32_t number) {
    char padded[sizeof "t4294967295" + MSL_NAME_CHUNK] = "", *end = padded + sizeof "t4294967295";
    char *text = text_digits_before(end, number);
    *--text = 't';
    if (names->has_lookalike)
        return intern(names, text, (size_t)(end - text));
    Name *name = new_name(names, (size_t)(end - text));
    memcpy(name->text, text, MSL_NAME_CHUNK);
    return name;
}

const char *msl_temporary_name(Names *names) {
    for (;;) {
        uint32_t number = names->next_temporary++;
        if (number == names->temporaries.count)
            list_push(&names->shader->arena, &names->temporaries, new_temporary(names, number));
        if (is_free(names, names->temporaries.items[number], AS_LOCAL))
            return take_local(names, names->temporaries.items[number]);
    }
}

void msl_name_members(Names *names, IrStruct *record) {
    uint32_t outer = names->round;
    names->round = ++names->rounds;
    for (uint32_t i = 0; i < record->members.count; i++) {
        IrMember *member = &record->members.items[i];
        const char *wish = member->name && *member->name ? member->name : arena_format(&names->shader->arena, "m%u", i);
        Name *name = unique_name(names, wish, "member", AS_MEMBER);
        name->member_of = names->round;
        member->name = name->text;
    }
    names->round = outer;
}

bool msl_is_recent_member(const Names *names, const char *name) {
    return msl_name_of(name)->member_of == names->rounds;
}

void msl_promise_name(Names *names, const char *wish) {
    if (wish)
        legal_name(names, wish, "v", AS_LOCAL)->is_promised = true;
}

void msl_start_function(Names *names) {
    names->round = ++names->rounds;
    names->next_temporary = 0;
}

void msl_leave_scope(Names *names, uint32_t count) {
    while (names->in_scope.count > count)
        names->in_scope.items[--names->in_scope.count]->is_local = false;
}
