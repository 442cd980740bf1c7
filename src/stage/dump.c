/* The stage's plan as text, for --dump. */
#include "ir/dump.h"
#include "stage/geometry/geometry.h"

static void dump_leaf(Text *text, const StageField *field, const StageNode *leaf) {
    text_format(text, "leaf of %%%u: %s ", field->variable->inst->number, leaf->type->name);
    text_quoted(text, leaf->name ? leaf->name : "");
    if (leaf->location != SMELT_NONE)
        text_format(text, " at %u.%u", leaf->location, leaf->component);
    text_put(text, leaf->used ? " used\n" : "\n");
}

static void dump_record(Text *text, const char *name, const StageRecord *record) {
    list_for_each (StageSlot *, slot, &record->slots) {
        text_format(text, "slot of %s: ", name);
        ir_dump_type(text, (*slot)->type);
        text_char(text, ' ');
        text_quoted(text, (*slot)->name ? (*slot)->name : "");
        ir_dump_attribute(text, (*slot)->attribute);
        text_char(text, '\n');
    }
}

static void dump_rows(Text *text, const char *kind, const StageRows *rows) {
    list_for_each (SmeltStageVariable, row, rows)
        text_format(text, "reflected %s: %s\n", kind, row->name);
}

static void dump_geometry(Text *text, const StageGeometry *geometry) {
    list_for_each (const StageCapture, capture, &geometry->captures) {
        text_put(text, "captured: ");
        text_quoted(text, capture->leaf->name ? capture->leaf->name : "");
        text_format(text, " at byte %u of %u in buffer %u\n", capture->offset,
                    geometry->info.feedback_stride[capture->buffer], capture->buffer);
    }
    if (geometry->info.draw_function)
        text_format(text, "reflected draw function: %s\n", geometry->info.draw_function);
}

void stage_dump(Shader *shader, Text *text) {
    const StagePlan *plan = shader->stage;
    list_for_each (StageField *, field, &plan->fields)
        list_for_each (StageNode *, leaf, &(*field)->leaves)
            dump_leaf(text, *field, *leaf);
    dump_record(text, "in", &plan->in);
    dump_record(text, "patch_in", &plan->patch_in);
    dump_record(text, "out", &plan->out);
    dump_record(text, "shared_out", &plan->shared_out);
    dump_record(text, "factors", &plan->factors);
    if (plan->geometry)
        dump_geometry(text, plan->geometry);
    if (shader->info.threadgroup_memory_size)
        text_format(text, "threadgroup memory: %u bytes\n", shader->info.threadgroup_memory_size);
    dump_rows(text, "input", &plan->input_rows);
    dump_rows(text, "output", &plan->output_rows);
}
