// Contexts: ownership, errors, and the objects that are made straight from one.
#include "compat.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Block {
    struct Block *next;
    void *object;
    void (*destroy)(void *);
    max_align_t data[];
} Block;

struct spvc_context_s {
    Block *blocks; // newest first, so that a result goes before its module
    spvc_error_callback callback;
    void *userdata;
    SmeltError last_error;
};

static Block *add_block(spvc_context context, size_t count, size_t size) {
    bool fits = !size || count <= (SIZE_MAX - sizeof(Block)) / size;
    Block *block = fits ? malloc(sizeof(Block) + count * size) : NULL; // calloc skips glibc's cache of small blocks
    if (!block) {
        compat_fail(context, SPVC_ERROR_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    *block = (Block){.next = context->blocks};
    context->blocks = block;
    return block;
}

void *compat_allocate(spvc_context context, size_t count, size_t size) {
    Block *block = add_block(context, count, size);
    return block ? memset(block->data, 0, count * size) : NULL;
}

const char *compat_format(spvc_context context, const char *format, ...) {
    va_list measured, printed;
    va_start(measured, format);
    va_copy(printed, measured);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    char *text = size ? compat_allocate(context, size, 1) : NULL;
    if (text)
        vsnprintf(text, size, format, printed);
    va_end(printed);
    va_end(measured);
    return text ? text : "";
}

bool compat_own(spvc_context context, void *object, void (*destroy)(void *)) {
    Block *block = add_block(context, 0, 0);
    if (!block) {
        destroy(object);
        return false;
    }
    block->object = object;
    block->destroy = destroy;
    return true;
}

spvc_result compat_fail(spvc_context context, spvc_result code, const char *message) {
    snprintf(context->last_error.message, sizeof context->last_error.message, "%s", message);
    if (context->callback)
        context->callback(context->userdata, context->last_error.message);
    return code;
}

spvc_result compat_fail_as(spvc_context context, const SmeltError *error) {
    switch (error->kind) {
    case SMELT_ERROR_INVALID: return compat_fail(context, SPVC_ERROR_INVALID_SPIRV, error->message);
    case SMELT_ERROR_MEMORY: return compat_fail(context, SPVC_ERROR_OUT_OF_MEMORY, error->message);
    case SMELT_ERROR_USAGE: return compat_fail(context, SPVC_ERROR_INVALID_ARGUMENT, error->message);
    default: return compat_fail(context, SPVC_ERROR_UNSUPPORTED_SPIRV, error->message);
    }
}

spvc_result compat_outcome(spvc_compiler compiler, bool succeeded, const SmeltError *error) {
    return succeeded ? SPVC_SUCCESS : compat_fail_as(compiler->context, error);
}

bool compat_is_msl(spvc_compiler compiler) {
    if (compiler->backend != SPVC_BACKEND_MSL)
        compat_fail(compiler->context, SPVC_ERROR_INVALID_ARGUMENT,
                    "the function needs a compiler of SPVC_BACKEND_MSL");
    return compiler->backend == SPVC_BACKEND_MSL;
}

void spvc_get_version(unsigned *major, unsigned *minor, unsigned *patch) {
    *major = SPVC_C_API_VERSION_MAJOR;
    *minor = SPVC_C_API_VERSION_MINOR;
    *patch = SPVC_C_API_VERSION_PATCH;
}

const char *spvc_get_commit_revision_and_timestamp(void) {
    return "smelt " SMELT_VERSION_STRING;
}

spvc_result spvc_context_create(spvc_context *context) {
    *context = malloc(sizeof **context); // see add_block
    if (!*context)
        return SPVC_ERROR_OUT_OF_MEMORY;
    (*context)->blocks = NULL;
    spvc_context_set_error_callback(*context, NULL, NULL);
    (*context)->last_error.message[0] = 0;
    return SPVC_SUCCESS;
}

void spvc_context_release_allocations(spvc_context context) {
    while (context->blocks) {
        Block *block = context->blocks;
        context->blocks = block->next;
        if (block->destroy)
            block->destroy(block->object);
        free(block);
    }
}

void spvc_context_destroy(spvc_context context) {
    if (context)
        spvc_context_release_allocations(context);
    free(context);
}

const char *spvc_context_get_last_error_string(spvc_context context) {
    return context->last_error.message;
}

void spvc_context_set_error_callback(spvc_context context, spvc_error_callback cb, void *userdata) {
    context->callback = cb;
    context->userdata = userdata;
}

static void destroy_module(void *module) {
    smelt_module_destroy(module);
}

static void destroy_options(void *options) {
    smelt_options_destroy(options);
}

static void destroy_reflection(void *reflection) {
    smelt_reflection_destroy(reflection);
}

// An outdated reflection stays until the context goes, because handles that the client holds point into it.
const SmeltReflection *compat_reflection(spvc_compiler compiler) {
    if (compiler->reflection)
        return compiler->reflection;
    SmeltError error;
    SmeltReflection *reflection = smelt_reflect(compiler->module, compiler->entry_point, &error);
    if (!reflection)
        compat_fail_as(compiler->context, &error);
    else if (compat_own(compiler->context, reflection, destroy_reflection))
        compiler->reflection = reflection;
    return compiler->reflection;
}

static spvc_result create_module(spvc_context context, const SpvId *words, size_t count, SmeltModule **module) {
    SmeltError error;
    *module = smelt_module_create(words, count, NULL, &error);
    if (!*module)
        return compat_fail_as(context, &error);
    return compat_own(context, *module, destroy_module) ? SPVC_SUCCESS : SPVC_ERROR_OUT_OF_MEMORY;
}

spvc_result spvc_context_parse_spirv(spvc_context context, const SpvId *spirv, size_t word_count,
                                     spvc_parsed_ir *parsed_ir) {
    SmeltModule *module;
    spvc_result result = create_module(context, spirv, word_count, &module);
    if (result != SPVC_SUCCESS)
        return result == SPVC_ERROR_OUT_OF_MEMORY ? result : SPVC_ERROR_INVALID_SPIRV;
    if (!smelt_module_entry_point_count(module))
        return compat_fail(context, SPVC_ERROR_INVALID_SPIRV, "the module has no entry point");
    *parsed_ir = compat_allocate(context, 1, sizeof **parsed_ir);
    if (!*parsed_ir)
        return SPVC_ERROR_OUT_OF_MEMORY;
    (*parsed_ir)->module = module;
    return SPVC_SUCCESS;
}

static spvc_result capture_module(spvc_compiler compiler, spvc_parsed_ir parsed_ir, spvc_capture_mode mode) {
    if (mode == SPVC_CAPTURE_MODE_TAKE_OWNERSHIP) {
        compiler->module = parsed_ir->module;
        parsed_ir->module = NULL;
        return SPVC_SUCCESS;
    }
    size_t count;
    const uint32_t *words = smelt_module_words(parsed_ir->module, &count);
    return create_module(compiler->context, words, count, &compiler->module);
}

spvc_result spvc_context_create_compiler(spvc_context context, spvc_backend backend, spvc_parsed_ir parsed_ir,
                                         spvc_capture_mode mode, spvc_compiler *compiler) {
    if ((unsigned)backend > SPVC_BACKEND_JSON || (unsigned)mode > SPVC_CAPTURE_MODE_TAKE_OWNERSHIP)
        return compat_fail(context, SPVC_ERROR_INVALID_ARGUMENT, "unknown back end or capture mode");
    if (!parsed_ir->module)
        return compat_fail(context, SPVC_ERROR_INVALID_ARGUMENT,
                           "another compiler has taken this parsed module; use SPVC_CAPTURE_MODE_COPY to share it");

    spvc_compiler created = compat_allocate(context, 1, sizeof *created);
    if (!created)
        return SPVC_ERROR_OUT_OF_MEMORY;
    SmeltError error;
    SmeltOptions *options = smelt_options_create(NULL, &error);
    if (!options)
        return compat_fail_as(context, &error);
    if (!compat_own(context, options, destroy_options))
        return SPVC_ERROR_OUT_OF_MEMORY;
    compat_reset_option(options, SMELT_OPTION_IOS_SUPPORT_BASE_VERTEX_INSTANCE);
    smelt_options_set(options, SMELT_OPTION_PLACE_LIKE_SPIRV_CROSS, 1);

    *created =
        (struct spvc_compiler_s){.context = context, .backend = backend, .options = options, .sampler_suffix = "Smplr"};
    spvc_result result = capture_module(created, parsed_ir, mode);
    if (result == SPVC_SUCCESS)
        *compiler = created;
    return result;
}
