/* The stage's plan as text, for --dump. */
#include "ir/dump.h"
#include "stage/passes.h"
#include "stage/plan.h"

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
    if (shader->info.threadgroup_memory_size)
        text_format(text, "threadgroup memory: %u bytes\n", shader->info.threadgroup_memory_size);
    dump_rows(text, "input", &plan->input_rows);
    dump_rows(text, "output", &plan->output_rows);
}
