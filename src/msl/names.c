#include "msl/names.h"

enum { MAX_NAME_LENGTH = 200 };

struct Name {
    Name *next; /* in its bucket */
    const char *text;
    uint32_t hash;
    uint32_t round, suffix; /* the last suffix that this stem was given, and when */
    uint32_t member_of;     /* the round of the last struct that has such a member */
    uint8_t reserved;
    bool is_global, is_local, is_promised;
};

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

/* The text is terminated. Unless it `lasts` as long as the shader, a new name takes a copy. */
static Name *intern(Names *names, const char *text, size_t length, uint32_t hash, bool lasts) {
    Shader *shader = names->shader;
    for (Name *name = names->buckets[msl_hash_bucket(hash, names->bucket_count)]; name; name = name->next) {
        if (name->hash == hash && strcmp(name->text, text) == 0)
            return name;
        ir_spend(shader, 1); /* names can be made to collide */
    }
    if (names->count++ > names->bucket_count)
        add_buckets(names);
    Name *name = arena_new(&shader->arena, Name);
    name->text = lasts ? text : arena_copy(&shader->arena, text, length + 1);
    name->hash = hash;
    name->reserved = (uint8_t)msl_reserved(text, length, hash);
    add_to_bucket(names, name);
    return name;
}

static Name *intern_string(Names *names, const char *text) {
    size_t length = strlen(text);
    return intern(names, text, length, msl_hash(text, length), true);
}

static Name *intern_affixed(Names *names, const char *prefix, const Name *name, const char *suffix) {
    return intern_string(names, arena_format(&names->shader->arena, "%s%s%s", prefix, name->text, suffix));
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_alphanumeric(char character) {
    static const char ascii[256] = "................................................0123456789......"
                                   ".ABCDEFGHIJKLMNOPQRSTUVWXYZ......abcdefghijklmnopqrstuvwxyz.....";
    return ascii[(uint8_t)character] > '.';
}

/* Front ends append a signature in parentheses to a function's name. Two underscores in a row are reserved.
 * Null if nothing is left of the wish. */
static Name *intern_sanitized(Names *names, const char *wish) {
    char text[MAX_NAME_LENGTH + 1], *end = text;
    uint32_t hash = 0;
    bool has_substance = false;
    if (is_digit(*wish))
        hash = msl_hash_step(hash, *end++ = '_');
    for (; end < text + MAX_NAME_LENGTH; wish++) {
        if (is_alphanumeric(*wish)) {
            hash = msl_hash_step(hash, *end++ = *wish);
            has_substance = true;
        } else if (!*wish || (*wish == '(' && has_substance)) {
            break;
        } else if (end == text || end[-1] != '_') {
            hash = msl_hash_step(hash, *end++ = '_');
        }
    }
    *end = 0;
    return has_substance ? intern(names, text, (size_t)(end - text), hash, false) : NULL;
}

/* Null unless the wish needs no change, as most do not. */
static Name *intern_if_plain(Names *names, const char *wish) {
    uint32_t hash = 0;
    size_t length = 0;
    while (length < MAX_NAME_LENGTH &&
           (is_alphanumeric(wish[length]) || (wish[length] == '_' && length && wish[length - 1] != '_')))
        hash = msl_hash_step(hash, wish[length++]);
    return length && !wish[length] && !is_digit(*wish) ? intern(names, wish, length, hash, true) : NULL;
}

/* The nearest name that the language allows. */
static Name *legal_name(Names *names, const char *wish, const char *stem, NameUse use) {
    Name *name = wish ? intern_if_plain(names, wish) : NULL;
    if (!name && wish)
        name = intern_sanitized(names, wish);
    if (!name)
        name = intern_string(names, stem);
    while (name->reserved > use)
        name = name->reserved == RESERVED_PREFIX ? intern_affixed(names, "my_", name, "")
                                                 : intern_affixed(names, "", name, "0");
    return name;
}

static bool is_free(const Names *names, const Name *name, NameUse use) {
    if (name->reserved > use)
        return false;
    if (use == AS_MEMBER)
        return name->member_of != names->round;
    return !name->is_global && !name->is_local && (use == AS_LOCAL || !name->is_promised);
}

static Name *unique_name(Names *names, const char *wish, const char *stem, NameUse use) {
    Name *base = legal_name(names, wish, stem, use), *name = base;
    if (base->round != names->round && use != AS_GLOBAL && !base->is_global)
        base->suffix = 0;
    base->round = names->round;
    while (!is_free(names, name, use)) {
        const char *separator = base->text[strlen(base->text) - 1] == '_' ? "" : "_";
        name =
            intern_string(names, arena_format(&names->shader->arena, "%s%s%u", base->text, separator, ++base->suffix));
        if (name->reserved == RESERVED_PREFIX) /* as "smelt" becomes "smelt_1" */
            name = intern_affixed(names, "my_", name, "");
    }
    return name;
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

const char *msl_temporary_name(Names *names) {
    for (;;) {
        char *end = (char *)arena_alloc(&names->shader->arena, sizeof "t4294967295") + strlen("t4294967295");
        char *text = text_digits_before(end, names->temporaries++);
        *--text = 't';
        Name *name = intern(names, text, (size_t)(end - text), msl_hash(text, (size_t)(end - text)), true);
        if (is_free(names, name, AS_LOCAL))
            return take_local(names, name);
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

bool msl_is_recent_member(Names *names, const char *name) {
    return intern_string(names, name)->member_of == names->rounds;
}

void msl_promise_name(Names *names, const char *wish) {
    if (wish)
        legal_name(names, wish, "v", AS_LOCAL)->is_promised = true;
}

void msl_start_function(Names *names) {
    names->round = ++names->rounds;
    names->temporaries = 0;
}

void msl_leave_scope(Names *names, uint32_t count) {
    while (names->in_scope.count > count)
        names->in_scope.items[--names->in_scope.count]->is_local = false;
}
