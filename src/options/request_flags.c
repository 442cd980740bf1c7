// The flags that set strings or add to lists, other than those about binding and stage interfaces.
#include "base/guard.h"
#include "options/flags.h"
#include "options/options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool apply_nothing(FlagCall *call) {
    (void)call;
    return true;
}

static bool apply_entry(FlagCall *call) {
    return smelt_options_set_entry_point(call->options, call->values[0], call->options->entry_stage, call->error);
}

static bool apply_stage(FlagCall *call) {
    static const char *const linked[] = {"rgen", "rint", "rahit", "rchit", "rmiss", "rcall"};
    for (size_t i = 0; i < sizeof linked / sizeof *linked; i++)
        if (strcmp(call->values[0], linked[i]) == 0)
            return guard_usage_error(call->error,
                                     "--stage %s: ray-tracing stages are linked into one kernel; give all of a "
                                     "pipeline's shaders, without --stage",
                                     linked[i]);
    SmeltStage stage = smelt_stage_from_name(call->values[0]);
    if (stage == SMELT_STAGE_ANY)
        return flag_reject(call, 0);
    call->options->entry_stage = stage;
    return true;
}

static bool apply_freeze(FlagCall *call) {
    const char *text = call->values[1];
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        text = *text == 't' ? "1" : "0";
    FrozenConstant value = {.constant_id = flag_number(call, 0)};
    if (call->failed)
        return false;

    char *end;
    errno = 0;
    value.real = strtod(text, &end);
    value.form = strpbrk(text, "xX") ? FROZEN_HEXADECIMAL : strpbrk(text, ".eEnN") ? FROZEN_REAL : FROZEN_INTEGER;
    if (value.form == FROZEN_HEXADECIMAL)
        value.bits = strtoull(text, &end, 16);
    else if (value.form == FROZEN_INTEGER)
        value.bits = strtoull(text + (*text == '-'), &end, 10);
    return *text && !*end && !errno ? options_freeze(call->options, value, call->error) : flag_reject(call, 1);
}

static bool apply_header_line(FlagCall *call) {
    return smelt_options_add_header_line(call->options, call->values[0], call->error);
}

static bool apply_dump(FlagCall *call) {
    return smelt_options_set_dump_pass(call->options, call->values[0], call->error);
}

static bool apply_sampler_suffix(FlagCall *call) {
    return smelt_options_set_combined_sampler_suffix(call->options, call->values[0], call->error);
}

const RequestFlag flag_general_requests[] = {
    FLAG_REQUEST(TARGET, "--entry", "NAME", apply_entry, "Translate this entry point instead of the first."),
    FLAG_REQUEST(TARGET, "--stage", "vert|tesc|tese|frag|comp|task|mesh|geom", apply_stage,
                 "Translate the entry point of this stage. For source input, the stage to compile."),
    FLAG_REQUEST(TARGET, "--msl", "", apply_nothing, "Has nothing to do: smelt writes only MSL."),
    FLAG_REQUEST(TARGET, "--metal", "", apply_nothing, "The same as --msl."),

    FLAG_REQUEST(CODE, "--freeze-constant", "ID VALUE", apply_freeze,
                 "Build a specialization constant into the MSL. VALUE is true, false or a number, which is read as the "
                 "constant's type; or its bits after 0x."),
    FLAG_REQUEST(CODE, "--header-line", "TEXT", apply_header_line, "Add a line to the top of the MSL."),
    FLAG_REQUEST(CODE, "--dump", "PASS", apply_dump, "Write the IR after this pass instead of the MSL."),
    FLAG_REQUEST(CODE, "--remove-unused-variables", "", apply_nothing,
                 "Has nothing to do: unused variables are always left out."),
    FLAG_REQUEST(CODE, "--force-recompile-max-debug-iterations", "N", apply_nothing,
                 "Has nothing to do: smelt prints a shader once."),

    FLAG_REQUEST(BINDING, "--msl-combined-sampler-suffix", "SUFFIX", apply_sampler_suffix,
                 "Name the sampler half of a combined sampler with this suffix instead of Smplr."),
    {.apply = NULL},
};
