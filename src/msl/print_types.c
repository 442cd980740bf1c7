/* Types, declarators and struct definitions. */
#include "msl/printer.h"

#define MAY_ALIAS "__attribute__((__may_alias__))"

static bool is_c_array(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY && (type->array_form == IR_ARRAY_PLAIN || type->count == 0);
}

/* A pointer to a runtime array is a pointer to its first element. */
static const IrType *target_of(const IrType *pointer) {
    const IrType *target = ir_stored_type(pointer);
    return is_runtime_array(target) ? target->element : target;
}

static void define_struct(Printer *p, const IrType *type);
static void print_up_to_name(Printer *p, const IrType *type, bool as_reference);
static void print_after_name(Printer *p, const IrType *type);

static void name_struct(Printer *p, IrStruct *record) {
    if (!record->is_named)
        record->name = msl_global_name(&p->names, record->name, "Struct");
    record->is_named = true;
}

/* Makes a type usable. Behind a physical pointer a struct needs only a name, which is what breaks cycles. */
static void prepare(Printer *p, const IrType *type) {
    bool may_recur = false;
    for (; type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_POINTER; ir_spend(p->shader, 1)) {
        may_recur |= ir_is_physical(type);
        type = type->kind == IR_TYPE_POINTER ? target_of(type) : type->element;
    }
    if (type->kind == IR_TYPE_NAMED && type->element != type) {
        if (!type->element->record || !type->element->record->is_argument_list)
            prepare(p, type->element);
        for (uint32_t i = 0; type->element->record && i < ir_part_count(type->element); i++)
            prepare(p, type->element->record->members.items[i].type);
    }
    if (type->kind != IR_TYPE_STRUCT || type->record->is_defined)
        return;
    if (!may_recur && !type->record->is_being_defined) {
        define_struct(p, type);
    } else if (!type->record->is_announced) {
        name_struct(p, type->record);
        type->record->is_announced = true;
        text_format(&p->declarations, "struct %s;\n\n", type->record->name);
        list_push(&p->shader->arena, &p->pointed_to, type);
    }
}

void print_attribute(Printer *p, IrAttribute attribute) {
    if (!ir_has_attribute(attribute))
        return;
    put(p, " [[");
    ir_put_attribute(p->out, attribute);
    put(p, "]]");
}

static void print_member(Printer *p, const IrMember *member) {
    put(p, "    ");
    if (ir_has_attribute(member->attribute) && is_c_array(member->type)) {
        print_up_to_name(p, member->type, false);
        put_name(p, member->name);
        print_attribute(p, member->attribute); /* it stands before the length */
        put(p, " ");
        print_after_name(p, member->type);
    } else {
        print_declaration(p, member->type, member->name, false);
        print_attribute(p, member->attribute);
    }
    put(p, ";\n");
}

static void define_struct(Printer *p, const IrType *type) {
    IrStruct *record = type->record;
    if (record->is_defined || record->is_being_defined)
        return;
    record->is_being_defined = true;
    name_struct(p, record);
    list_for_each (const IrMember, member, &record->members)
        if (member->type->kind > IR_TYPE_MATRIX)
            prepare(p, member->type);
    record->is_defined = true;
    msl_name_members(&p->names, record);
    Text *out = p->out;
    p->out = &p->declarations;
    put(p, "struct ");
    put_if(p, record->may_alias, MAY_ALIAS " ");
    put_name(p, record->name);
    put(p, " {\n");
    p->enclosing = record;
    list_for_each (const IrMember, member, &record->members)
        print_member(p, member);
    p->enclosing = NULL;
    put(p, "};\n\n");
    p->out = out;
}

void print_define_struct(Printer *p, const IrType *type) {
    if (type->kind != IR_TYPE_STRUCT)
        ir_invalid(p->shader, "a member is taken from something that is not a struct");
    define_struct(p, type);
    while (p->pointed_to.count)
        define_struct(p, p->pointed_to.items[--p->pointed_to.count]);
}

static void print_length(Printer *p, const IrType *array) {
    if (array->length)
        print_value(p, ir_resolve(array->length), PRECEDENCE_SUM);
    else
        text_unsigned(p->out, array->count ? array->count : 1);
}

static void print_spelling(Printer *p, const IrType *type) {
    if (!type->name)
        ir_unsupported(p->shader, "an image is used in a way that Metal cannot express; keep it in its own variable");
    for (MetalItem item = {.end = type->name}; print_up_to_item(p, &item);)
        print_type(p, item.operand ? ir_part_type(p->shader, type->element, item.operand - 1) : type->element);
}

/* `coherent` is new in MSL 3.2; before it, `volatile` is what keeps accesses from being cached. */
static void print_qualifiers(Printer *p, const IrType *pointer) {
    static const char *const spaces[] = {"thread", "threadgroup", "device", "constant", "object_data"};
    bool is_coherent = pointer->qualifiers & IR_COHERENT && pointer->space == IR_DEVICE;
    if (pointer->qualifiers & IR_CONST && pointer->space != IR_CONSTANT_SPACE)
        put(p, "const ");
    if (pointer->qualifiers & IR_VOLATILE || (is_coherent && !ir_has_version(p->shader, 32, 32)))
        put(p, "volatile ");
    if (is_coherent && ir_has_version(p->shader, 32, 32))
        put(p, "coherent ");
    put(p, spaces[pointer->space]);
}

static void print_before_name(Printer *p, const IrType *type, bool as_reference);

/* The name of a typedef that marks a scalar or a pointer as one that may overlap other types. */
static const char *aliased_name(Printer *p, const IrType *type) {
    Arena *arena = &p->shader->arena;
    const char *name = map_get(&p->aliased_names, map_key(type, 0));
    if (name)
        return name;
    name = msl_global_name(&p->names, arena_format(arena, "aliased_%s", type->name ? type->name : "pointer"), "");
    map_set(arena, &p->aliased_names, map_key(type, 0), (void *)name);
    Text spelling = {.arena = arena}, *out = p->out;
    p->out = &spelling;
    print_up_to_name(p, type, false);
    put(p, MAY_ALIAS " ");
    put_name(p, name);
    print_after_name(p, type);
    p->out = out;
    text_format(&p->declarations, "typedef %s;\n\n", text_string(&spelling));
    return name;
}

static void print_pointer_before_name(Printer *p, const IrType *pointer, bool as_reference) {
    const IrType *target = target_of(pointer), *inner = target;
    while (is_c_array(inner))
        inner = inner->element;
    if (++p->type_depth > SPIRV_MAX_TYPE_DEPTH)
        ir_unsupported(p->shader, "a pointer points to itself without a struct between, which Metal cannot declare");
    if (pointer->qualifiers & IR_MAY_ALIAS) {
        print_qualifiers(p, pointer);
        text_format(p->out, " %s", aliased_name(p, target));
    } else if (inner->kind == IR_TYPE_POINTER) {
        print_before_name(p, inner, false);
        put(p, " ");
        print_qualifiers(p, pointer);
    } else {
        print_qualifiers(p, pointer);
        put(p, " ");
        print_before_name(p, inner, false);
    }
    p->type_depth--;
    put_if(p, is_c_array(target), " (");
    put(p, as_reference && !is_runtime_array(ir_stored_type(pointer)) ? "&" : "*");
}

/* A member may have the name of a type, and then hides it from the members that follow. */
static bool is_hidden(Printer *p, const IrStruct *record) {
    return p->enclosing && msl_is_recent_member(&p->names, record->name);
}

static void print_before_name(Printer *p, const IrType *type, bool as_reference) {
    while (is_c_array(type))
        type = type->element;
    switch (type->kind) {
    case IR_TYPE_POINTER: print_pointer_before_name(p, type, as_reference); break;
    case IR_TYPE_STRUCT:
        if (p->enclosing)
            name_struct(p, type->record);
        else
            print_define_struct(p, type);
        put_if(p, is_hidden(p, type->record), "::");
        put_name(p, type->record->name);
        break;
    case IR_TYPE_ARRAY:
        if (type->array_form == IR_ARRAY_VALUE)
            print_helper(p, "array");
        put(p, type->array_form == IR_ARRAY_VALUE ? "smelt_array<" : "array<");
        print_type(p, type->element);
        put(p, ", ");
        print_length(p, type);
        put(p, ">");
        break;
    case IR_TYPE_IMAGE:
    case IR_TYPE_NAMED: print_spelling(p, type); break;
    default: put(p, type->name); break;
    }
}

static void print_after_name(Printer *p, const IrType *type) {
    while (is_c_array(type) || type->kind == IR_TYPE_POINTER) {
        if (type->qualifiers & IR_MAY_ALIAS)
            return;
        if (type->kind == IR_TYPE_POINTER) {
            type = target_of(type);
            put_if(p, is_c_array(type), ")");
        } else {
            put(p, "[");
            print_length(p, type);
            put(p, "]");
            type = type->element;
        }
    }
}

void print_type(Printer *p, const IrType *type) {
    if (type->kind <= IR_TYPE_MATRIX) {
        put_numeric_type(p, type);
        return;
    }
    print_before_name(p, type, false);
    print_after_name(p, type);
}

static void print_up_to_name(Printer *p, const IrType *type, bool as_reference) {
    print_before_name(p, type, as_reference);
    bool is_pointer = type->kind == IR_TYPE_POINTER;
    if (is_pointer && type->qualifiers & IR_RESTRICT)
        put(p, " __restrict ");
    else if (!is_pointer || !is_c_array(target_of(type)))
        put(p, " ");
}

void print_declaration(Printer *p, const IrType *type, const char *name, bool as_reference) {
    if (type->kind <= IR_TYPE_MATRIX) {
        put_numeric_type(p, type);
        put(p, " ");
        put_name(p, name);
        return;
    }
    print_up_to_name(p, type, as_reference);
    put_name(p, name);
    print_after_name(p, type);
}
