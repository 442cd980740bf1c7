// The simulator alone is cheap, so it tries many sets of inputs. The first few go to Vulkan too, and after those only
// the ones that reach something new.
#include "diff/search.h"

#include "base/keep.h"
#include "diff/against.h"
#include "diff/dense.h"
#include "diff/runaway.h"
#include "diff/specialize.h"

enum {
    LEAST_COMPARISONS = 6, // that agree, before coverage decides
    MOST_COMPARISONS = 20, // of any outcome
    MOST_CANDIDATES = 96,
    PATIENCE = 48,          // candidates in a row that reach nothing new
    PATIENCE_AFTER_ALL = 8, // the same, once every site has been reached
};

// Work is counted in statements, so that the outcome does not depend on the processor.
enum {
    HEAVY_RUN = 150000,
    BUDGET = 1500000,
    BUDGET_FOR_FIRST = 4 * BUDGET,
    COST_OF_THREAD = 4,
    BYTES_PER_STATEMENT = 16
};

typedef enum { LENGTH_SHORT = 8, LENGTH_USUAL = 64, LENGTH_LONG = 16384 } Length;

// Wild inputs find more mistakes, and tame ones keep more shaders within what is defined.
static const Temper tempers[] = {
    {.data = INTEGERS_SMALL, .constants = INTEGERS_SMALL},
    {.data = INTEGERS_SMALL, .constants = INTEGERS_FEW, .positive = true, .circular = true},
    {.data = INTEGERS_WIDE, .constants = INTEGERS_WIDE, .spread = true},
    {.data = INTEGERS_FEW, .constants = INTEGERS_FEW, .positive = true, .near_identity = true, .fitting = true},
    {.data = INTEGERS_SMALL, .constants = INTEGERS_SMALL, .suggested = true, .circular = true},
    {.data = INTEGERS_BITS, .constants = INTEGERS_BITS, .near_identity = true},
    {.data = INTEGERS_WIDE, .constants = INTEGERS_SMALL, .positive = true, .spread = true, .circular = true},
    {.data = INTEGERS_BITS, .constants = INTEGERS_BITS, .positive = true, .suggested = true},
    {.data = INTEGERS_SMALL, .constants = INTEGERS_FEW, .fitting = true, .spread = true},
    {.data = INTEGERS_ZERO, .constants = INTEGERS_ZERO, .positive = true, .near_identity = true, .circular = true},
};

// What the search has learnt about a temper.
typedef struct {
    unsigned size;
    Length length;
    bool was_short;    // it has had short arrays
    bool is_patient;   // its runs get all the iterations that are allowed
    unsigned failures; // in a row
} Habit;

typedef struct {
    Workload *workload;
    const SpirvModule *other; // for --against, or null
    Survey survey;
    Random random;
    Habit habits[COUNT_OF(tempers)];
    unsigned least_size;     // larger ones race, or take too long
    Reach *compared, *tried; // in comparisons that agree, and in those of any outcome
    Reach *compared_twice;   // one set of inputs may hide a fault by chance
    uint64_t work, most_iterations;
    bool was_cut_short;
    Habit *hopeful; // the first whose run was cut short, though the SPIR-V stays within the limit; or null
    unsigned comparisons, agreements, idle;
    size_t agreeing, most_agreeing, excused;
    TrialResult outcome; // the first reason not to compare, until something agrees or differs
} Search;

static bool is_wild(const Temper *temper) {
    return temper->constants == INTEGERS_WIDE || temper->data == INTEGERS_WIDE;
}

static Trial *begin(Search *search, size_t number, const Specialization *specialization) {
    Workload *workload = search->workload;
    const Request *request = workload->request;
    Habit *habit = &search->habits[number];
    habit->size = habit->size > search->least_size ? habit->size : search->least_size;
    Temper temper = tempers[number];
    temper.length = habit->length ? habit->length : LENGTH_USUAL;
    temper.is_short = habit->length == LENGTH_SHORT;
    temper.survey = &search->survey;
    temper.other = search->other;
    Pipeline *pipeline = workload->invent(workload, temper, habit->size, &search->random);
    if (workload->size_count)
        specialize_pipeline(pipeline, workload, specialization);

    Machine settings = {
        .simd_width = workload->simd_width,
        .max_iterations = workload_max_iterations(workload),
        .timeout_seconds = request->timeout_seconds,
        .rough_lod = true,
        .checks_depth = workload->size_count > 0,
        .specialization = specialization,
        .reached = reach_create(),
    };
    // A made-up integer often ends up as the bound of a loop, so most runs are cut short.
    uint64_t ample = 2 * search->most_iterations + HEAVY_RUN / 2;
    if (workload->size_count && !habit->is_patient && ample < settings.max_iterations)
        settings.max_iterations = ample;
    Trial *trial = trial_begin(workload, pipeline, settings, habit->size + 1 >= workload->size_count);
    search->work += trial->machine.statements + (uint64_t)COST_OF_THREAD * trial->machine.threads +
                    pipeline_state_size(pipeline) / BYTES_PER_STATEMENT;
    return trial;
}

// Changes a habit so that the next inputs may avoid the trial's fault. Returns false if nothing is left to change.
static bool adapt(Search *search, Habit *habit, const Temper *temper, Trial *trial) {
    unsigned smallest = search->workload->size_count - 1;
    FaultKind kind = trial->machine.fault.kind;
    bool wild = is_wild(temper);
    if (search->workload->size_count == 0 || (kind && wild && search->agreements))
        return false;
    if (kind == FAULT_BOUNDS && habit->length != LENGTH_LONG && !wild) {
        habit->length = LENGTH_LONG;
        return true;
    }
    // A thread may visit all elements of a runtime array.
    if (kind == FAULT_LIMIT && !wild && habit->size >= smallest && !habit->was_short) {
        habit->was_short = true;
        habit->length = LENGTH_SHORT;
        return true;
    }
    if (kind == FAULT_LIMIT && !wild && !habit->is_patient) {
        // A full run is dear. It is worth it where the SPIR-V ends, or once all tempers have been tried in vain.
        search->was_cut_short = true;
        bool can_shrink = habit->size < smallest;
        habit->is_patient = !can_shrink && ((habit->failures && !search->agreements) || source_ends_soon(trial));
        habit->size = smallest;
        return can_shrink || habit->is_patient;
    }
    if (habit->size >= smallest || (kind && kind != FAULT_BOUNDS && kind != FAULT_UNBOUND))
        return false;
    habit->size++;
    // Many shaders tell their threads apart along fewer axes than the grid has.
    if (!kind)
        search->least_size = habit->size;
    return true;
}

static void note(Search *search, TrialResult result) {
    bool is_first = search->outcome.status == TRIAL_UNDECIDED && !search->outcome.reason;
    if (is_first || result.status == TRIAL_DIFFERS || result.status == TRIAL_AGREES ||
        (result.status == TRIAL_IMPOSSIBLE && search->agreements == 0))
        search->outcome = result;
}

static bool is_settled(const Search *search) {
    return search->outcome.status == TRIAL_DIFFERS || search->outcome.status == TRIAL_IMPOSSIBLE;
}

static bool has_fault(const Trial *trial) {
    return trial->machine.fault.kind || trial->machine.race_count;
}

static bool needs_patience(Trial *trial) {
    uint64_t limit = workload_max_iterations(trial->workload);
    return trial->machine.fault.kind == FAULT_LIMIT && trial->is_smallest && trial->settings.max_iterations < limit &&
           source_passes(trial) < limit;
}

// A trial that has finished, or null. Smaller or longer inputs would hide a fault of the MSL, so that is ruled out
// first.
static Trial *find_finished(Search *search, size_t number, const Specialization *specialization) {
    Habit *habit = &search->habits[number];
    for (;;) {
        Trial *trial = begin(search, number, specialization);
        if (!has_fault(trial)) {
            habit->failures = 0;
            return trial;
        }
        if (!search->hopeful && !search->agreements && needs_patience(trial))
            search->hopeful = habit;
        TrialResult blame = trial_blame(trial);
        if (blame.status == TRIAL_DIFFERS || search->work > BUDGET_FOR_FIRST ||
            !adapt(search, habit, &tempers[number], trial)) {
            note(search, blame);
            habit->failures += trial->evidence.metal == NULL;
            return trial->evidence.metal && !is_settled(search) ? trial : NULL;
        }
    }
}

static void compare(Search *search, Trial *trial) {
    Workload *workload = search->workload;
    TrialResult result = trial_compare(trial);
    if (workload->show && trial->evidence.vulkan && (search->agreements == 0 || result.status == TRIAL_DIFFERS))
        workload->show(workload, trial->evidence.vulkan, trial->evidence.metal);
    note(search, result);
    search->comparisons++;
    reach_add(search->tried, trial->machine.reached);
    if (trial->evidence.variations)
        search->work += trial->evidence.variation_count * trial->machine.statements;
    if (result.status != TRIAL_AGREES) {
        if (trial->machine.race_count && search->agreements == 0 && workload->has_lone_size)
            search->least_size = workload->size_count;
        return;
    }
    const Tally *tally = &result.tally;
    reach_add_common(search->compared_twice, search->compared, trial->machine.reached);
    reach_add(search->compared, trial->machine.reached);
    search->agreements++;
    search->agreeing += tally->agreeing;
    search->most_agreeing = tally->agreeing > search->most_agreeing ? tally->agreeing : search->most_agreeing;
    search->excused += tally->undefined + tally->racing + tally->sensitive;
}

static void try_candidate(Search *search, size_t number, const Specialization *specialization) {
    Trial *trial = find_finished(search, number, specialization);
    search->idle++;
    if (!trial)
        return;
    if (trial->machine.iterations > search->most_iterations)
        search->most_iterations = trial->machine.iterations;
    if (trial->machine.statements > HEAVY_RUN && search->least_size + 1 < search->workload->size_count)
        search->least_size = search->workload->size_count - 1;
    bool is_new = reach_is_new(search->compared_twice, trial->machine.reached);
    if (reach_is_new(search->tried, trial->machine.reached))
        search->idle = 0;
    if (is_new || search->agreements < LEAST_COMPARISONS || search->agreements < search->workload->variant_count)
        compare(search, trial);
}

static bool has_reached_all(const Search *search) {
    for (Site site = 1; site < site_end(); site++)
        if (!search->compared_twice->sites[site])
            return false;
    return true;
}

static bool goes_on(const Search *search, unsigned candidate) {
    if (is_settled(search) || candidate == MOST_CANDIDATES || search->comparisons == MOST_COMPARISONS)
        return false;
    // In a second round, the runs that were cut short go on to the limit.
    size_t least = COUNT_OF(tempers) * (search->was_cut_short ? 2 : 1);
    if (search->agreements == 0)
        return search->work < BUDGET_FOR_FIRST && (candidate < least || search->idle < COUNT_OF(tempers));
    unsigned patience = has_reached_all(search) && search->agreements >= search->workload->variant_count
                            ? PATIENCE_AFTER_ALL
                            : PATIENCE;
    return search->work < (search->agreements < 2 ? BUDGET_FOR_FIRST : BUDGET) && search->idle < patience;
}

// A line has run if any of its sites has. The sites of one line need not be neighbours.
static bool line_has_run(const Search *search, Site site, bool *is_first) {
    SitePlace place = site_place(site);
    bool has_run = false;
    *is_first = true;
    for (Site other = 1; other < site_end(); other++) {
        if (site_place(other).line != place.line || site_place(other).text != place.text)
            continue;
        has_run |= search->compared->sites[other];
        *is_first &= other >= site;
    }
    return has_run;
}

static const char *summarize(const Search *search) {
    Text missed = text_new(&kept);
    const char *path = NULL;
    bool is_lone = search->workload->has_lone_size && search->least_size == search->workload->size_count;
    unsigned lines = 0;
    unsigned reached = 0;
    for (Site site = 1; site < site_end(); site++) {
        bool is_first;
        bool has_run = line_has_run(search, site, &is_first);
        lines += is_first;
        reached += is_first && has_run;
        if (!is_first || has_run)
            continue;
        if (path != site_place(site).path)
            text_format(&missed, "\nnever reached in %s:", path = site_place(site).path);
        text_format(&missed, "\n%s", site_quote(site));
    }
    return keep_format(
        "%zu values agree in the fullest of %u comparisons, %zu in all; %zu excused; %u of %u lines ran%s%s",
        search->most_agreeing, search->agreements, search->agreeing, search->excused, reached, lines,
        is_lone ? "; only one thread ran, as more would race" : "", missed.bytes);
}

TrialResult search_inputs(Workload *workload) {
    enum { MOST_FAILURES = 2 };
    Search search = {
        .workload = workload,
        .random = {workload->request->seed},
        .compared = reach_create(),
        .compared_twice = reach_create(),
        .tried = reach_create(),
        .outcome = {.status = TRIAL_UNDECIDED},
    };
    for_each_shader (place, workload) {
        const SpirvModule *module = workload->modules[place];
        survey_add(&search.survey, module);
        if (workload->request->against_path)
            module = search.other = against_read(workload->request, module);
        PipelineShader wanted = *workload->shaders[place]->wanted;
        wanted.entry = module->entry;
        workload->references[place] = module_with_dense_images(module, &wanted);
    }
    Specializations choices = specializations_of(workload, &search.survey, &search.random);

    // This makes the loader keep the driver, which takes longer to load than most runs take. Each run then inherits it.
    vkEnumerateInstanceExtensionProperties(NULL, &(uint32_t){0}, NULL);

    try_candidate(&search, 0, NULL);
    for (unsigned candidate = 1; workload->size_count && goes_on(&search, candidate); candidate++) {
        size_t number = candidate % COUNT_OF(tempers);
        if (search.habits[number].failures < MOST_FAILURES)
            try_candidate(&search, number, specialization_for(&choices, candidate));
    }
    // Runs that were cut short may have used up the budget.
    if (search.outcome.status == TRIAL_UNDECIDED && search.hopeful && !search.hopeful->is_patient) {
        search.hopeful->is_patient = true;
        try_candidate(&search, (size_t)(search.hopeful - search.habits), NULL);
    }
    if (search.outcome.status == TRIAL_AGREES)
        search.outcome.reason = summarize(&search);
    return search.outcome;
}
