#include "api/compile.h"
#include "bind/passes.h"
#include "feature/passes.h"
#include "legalize/passes.h"
#include "msl/print.h"
#include "read/read.h"
#include "resource/passes.h"
#include "stage/passes.h"
#include "tidy/passes.h"

typedef struct Pass {
    const char *name;
    void (*run)(Shader *shader);
} Pass;

static const Pass passes[] = {
    {"read", read_shader},

    /* Undo what front ends do to a shader, while instructions are still numbered in the order they were read. */
    {"variable_uses", tidy_variable_uses},
    {"arguments", tidy_arguments},
    {"loop_steps", tidy_loop_steps},
    {"overflow", tidy_overflow},
    {"conditions", tidy_conditions},
    {"arrays", tidy_arrays},

    /* What the options and the execution modes ask of the whole shader. */
    {"initializers", tidy_initializers},
    {"workgroup_blocks", tidy_workgroup_blocks},
    {"float_controls", tidy_float_controls},
    {"relaxed_precision", tidy_relaxed_precision},
    {"bound_loops", tidy_bound_loops},

    /* Give each resource its type, and carry the types to their uses. A texture's type depends on its usage. */
    {"resources", resource_list},
    {"descriptor_heaps", resource_descriptor_heaps},
    {"descriptor_arguments", resource_descriptor_arguments},
    {"usage", resource_usage},
    {"image_types", resource_image_types},
    {"specialize", resource_specialize},

    /* One feature each. They ask for system values, and for what travels with a resource. */
    {"robust_access", feature_robust_access},
    {"image_atomics", feature_image_atomics},
    {"images", feature_images},
    {"helper_invocation", feature_helper_invocation},
    {"compute_derivatives", feature_compute_derivatives}, /* takes what `images` asks for, and leaves quad operations */
    {"subgroups", feature_subgroups},
    {"loop_break_guards", feature_loop_break_guards},
    {"ray_queries", feature_ray_queries},
    {"debug_printf", feature_debug_printf},

    /* The stage's interface. It asks for auxiliary buffers. */
    {"stage_kind", stage_kind},
    {"stage_variables", stage_variables},
    {"stage_initializers", stage_initializers}, /* an initializer makes an output live */
    {"stage_usage", stage_usage},
    {"stage_inputs", stage_inputs},
    {"stage_outputs", stage_outputs},
    {"stage_io", stage_io},
    {"mesh", stage_mesh}, /* copies from the arrays that `stage_io` declared */
    {"task", stage_task},
    {"system_values", stage_system_values}, /* after all that can ask for one */
    {"tessellation", stage_tessellation},   /* surplus threads leave before anything else runs */

    /* Slots, once nothing can ask for another. Binding changes types again. */
    {"companions", bind_companions},
    {"slots", bind_slots},
    {"counters", bind_counters},
    {"bindings", bind_uses},
    {"respecialize", resource_specialize},

    /* These need the final pointers, the final version, or to see every store. */
    {"cooperative_matrices", legalize_cooperative_matrices},
    {"barriers", legalize_barriers},
    {"discard", legalize_discard}, /* a kill returns without writing the outputs */
    {"pointers", legalize_pointers},
    {"atomics", legalize_atomics},

    /* Down to what the printer knows. */
    {"layout", legalize_layout},         /* after all that can add an access */
    {"constants", legalize_constants},   /* after all that can freeze one */
    {"arithmetic", legalize_arithmetic}, /* after all that build SPIR-V's operations */
    {"swizzle_stores", legalize_swizzle_stores},
    {"globals", legalize_globals}, /* after all that can add a function or use a global */
    {"exits", legalize_exits},

    {"print", msl_print},
    {"stage_reflection", stage_reflection}, /* reports the printed names */
};

static void check_pass_name(Shader *shader, const char *name) {
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if (strcmp(passes[i].name, name) == 0)
            return;
    fail(shader->arena.failure, SMELT_ERROR_USAGE, "no pass has that name; docs/architecture.md lists them");
}

void compile_shader(Shader *shader) {
    const char *dump_pass = shader->options->dump_pass;
    ir_start(shader, 10200);
    if (dump_pass)
        check_pass_name(shader, dump_pass);
    for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        shader->arena.failure->word_offset = 0;
        pass->run(shader);
        if (dump_pass && strcmp(pass->name, dump_pass) == 0) {
            ir_dump(shader, &shader->dump);
            text_string(&shader->dump);
        }
    }
}
