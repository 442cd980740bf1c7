#include "ir/build.h"

void ir_invalid(const Shader *shader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_with(shader->arena.failure, SMELT_ERROR_INVALID, format, arguments);
}

void ir_unsupported(const Shader *shader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_with(shader->arena.failure, SMELT_ERROR_UNSUPPORTED, format, arguments);
}

void ir_warn(Shader *shader, const char *format, ...) {
    enum { MAX_WARNINGS = 64 };
    if (shader->warnings.count == MAX_WARNINGS)
        return;
    Text text = {.arena = &shader->arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_with(&text, format, arguments);
    va_end(arguments);
    const char *warning = text_string(&text);
    list_for_each (const char *, earlier, &shader->warnings)
        if (strcmp(*earlier, warning) == 0)
            return;
    list_push(&shader->arena, &shader->warnings, warning);
}

const char *ir_describe(Shader *shader, const IrInst *variable) {
    Text text = {.arena = &shader->arena};
    if (variable->name && *variable->name)
        text_quoted(&text, variable->name);
    else
        text_format(&text, "%%%u", variable->op == IR_VARIABLE ? variable->variable->id : 0);
    return text_string(&text);
}

void ir_refuse_growth(Shader *shader) {
    ir_over_limit(shader, "the shader grows too much when its functions are specialized and its composites "
                          "flattened; simplify it, for example with spirv-opt -O");
}

static IrFunction *new_function(Shader *shader, IrFunction *previous, const char *name, const IrType *return_type) {
    IrFunction *function = arena_new(&shader->arena, IrFunction);
    *function = (IrFunction){.name = name,
                             .return_type = return_type ? return_type : shader->nothing,
                             .number = shader->function_count++,
                             .previous = previous};
    if (previous) {
        function->next = previous->next;
        previous->next = function;
    }
    if (function->next)
        function->next->previous = function;
    return function;
}

IrFunction *ir_add_function(Shader *shader, IrFunction *caller, const char *name, const IrType *return_type) {
    return new_function(shader, caller == shader->globals ? caller : caller->previous, name, return_type);
}

void ir_start(Shader *shader, uint32_t least_version) {
    enum { BASE_BUDGET = 200000, BUDGET_PER_WORD = 16 };
    shader->budget = BASE_BUDGET + (int64_t)shader->module->word_count * BUDGET_PER_WORD;
    shader->info.msl_version = shader->options->msl_version ? shader->options->msl_version : least_version;
    shader->lowest_denied_version = UINT32_MAX;
    shader->info.ios = shader->options->ios;
    shader->info.fast_math = true;
    shader->info.fast_math_mask = SMELT_FAST_MATH_ALL;
    shader->msl.arena = &shader->arena;
    shader->nothing = ir_basic(shader, IR_VOID, 1);
    shader->globals = new_function(shader, NULL, "globals", NULL);
    shader->entry = new_function(shader, shader->globals, NULL, NULL);
}

void ir_remove_function(IrFunction *function) {
    function->previous->next = function->next;
    function->next->previous = function->previous;
}

IrInst *ir_add_parameter(Shader *shader, IrFunction *function, const IrType *type, const char *name) {
    IrInst *parameter = ir_create(shader, IR_PARAMETER, type, IR_NO_ARGS);
    parameter->name = name;
    parameter->index = function->parameters.count;
    list_push(&shader->arena, &function->parameters, parameter);
    return parameter;
}

IrInst *ir_add_global(Shader *shader, const IrType *pointer, const char *name) {
    IrBuilder b = ir_at_end(shader, &shader->globals->body);
    return ir_variable(&b, pointer, name, SpvStorageClassPrivate);
}

const char *ir_builtin_name(Shader *shader, uint32_t builtin) {
    return arena_join(&shader->arena, "gl", "_", spirv_builtin_name(builtin));
}

IrInst *ir_builtin_input(Shader *shader, SpvBuiltIn builtin, const IrType *type) {
    ir_for_each (inst, &shader->globals->body)
        if (inst->op == IR_VARIABLE && inst->variable->builtin == (uint32_t)builtin &&
            inst->variable->storage == SpvStorageClassInput && inst->type->element == type) {
            inst->variable->used = true;
            return inst;
        }
    const char *name = ir_builtin_name(shader, builtin);
    IrInst *input = ir_add_global(shader, ir_pointer(shader, type, IR_THREAD, IR_CONST), name);
    input->variable->storage = SpvStorageClassInput;
    input->variable->builtin = builtin;
    return input;
}

/* While a function is cloned, each original's `replaced_by` points to its copy. */
static void clone_region(Shader *shader, const IrRegion *from, IrRegion *to) {
    ir_for_each (inst, from) {
        IrInst *copy = ir_copy(shader, inst);
        ir_insert(copy, to, NULL);
        inst->replaced_by = copy;
        if (inst->op == IR_BREAK || inst->op == IR_CONTINUE)
            copy->target = ir_resolve(inst->target);
        else if (inst->op == IR_VARIABLE)
            copy->variable = arena_copy(&shader->arena, inst->variable, sizeof *inst->variable);
        else if (inst->region_count)
            copy->regions = arena_array(&shader->arena, IrRegion, inst->region_count);
        for (uint32_t i = 0; i < inst->region_count; i++) {
            copy->regions[i] = (IrRegion){.owner = copy, .label = inst->regions[i].label};
            clone_region(shader, &inst->regions[i], &copy->regions[i]);
        }
    }
}

IrFunction *ir_clone_function(Shader *shader, IrFunction *function) {
    IrFunction *clone = new_function(shader, function, function->name, function->return_type);
    clone->id = function->id;
    clone->is_never_inlined = function->is_never_inlined;
    list_for_each (IrInst *, parameter, &function->parameters) {
        (*parameter)->replaced_by = ir_copy(shader, *parameter);
        list_push(&shader->arena, &clone->parameters, (*parameter)->replaced_by);
    }
    clone_region(shader, &function->body, &clone->body);
    list_for_each (IrInst *, parameter, &function->parameters)
        (*parameter)->replaced_by = NULL;
    ir_for_each_deep (inst, function)
        inst->replaced_by = NULL;
    return clone;
}

void ir_add_to_preamble(Shader *shader, const char *line) {
    list_for_each (const char *, earlier, &shader->preamble)
        if (strcmp(*earlier, line) == 0)
            return;
    list_push(&shader->arena, &shader->preamble, line);
}

void ir_forbid_fast_math(Shader *shader, uint32_t bits) {
    shader->info.fast_math = false;
    shader->info.fast_math_mask &= ~bits;
}
