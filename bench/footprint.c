// What libsmelt itself takes: time, heap, and threads.
#include "bench.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { SMALL_STACK = 512 << 10, ROUNDS = 5 };

typedef struct Heap {
    size_t in_use, peak, total;
} Heap;

typedef union BlockHeader {
    size_t size;
    max_align_t alignment;
} BlockHeader;

static void *allocate_counted(void *user, size_t size) {
    Heap *heap = user;
    BlockHeader *header = malloc(sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    heap->in_use += size;
    heap->total += sizeof *header + size;
    heap->peak = heap->in_use > heap->peak ? heap->in_use : heap->peak;
    return header + 1;
}

static void release_counted(void *user, void *block) {
    BlockHeader *header = (BlockHeader *)block - 1;
    ((Heap *)user)->in_use -= header->size;
    free(header);
}

size_t translate_to_length(const Module *input, const SmeltAllocator *allocator) {
    size_t size = input->count * sizeof *input->words;
    SmeltModule *module = smelt_is_bytecode(input->words, size)
                              ? smelt_module_create_from_bytecode(input->words, size, NULL, allocator, NULL)
                              : smelt_module_create(input->words, input->count, allocator, NULL);
    SmeltOptions *options = smelt_options_create(allocator, NULL);
    bool ready = module && options && smelt_options_set(options, SMELT_OPTION_MSL_VERSION, BENCH_MSL_VERSION);
    SmeltResult *result = ready ? smelt_compile(module, options, NULL) : NULL;
    size_t length = result ? smelt_result_msl_length(result) : 0;
    smelt_result_destroy(result);
    smelt_options_destroy(options);
    smelt_module_destroy(module);
    return length;
}

typedef struct Work {
    const Module *modules;
    size_t count;
} Work;

// Returns the wall-clock time that the threads take.
static double run_threads(size_t count, void *(*function)(void *), Work work) {
    pthread_t threads[2];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
    double start = seconds_on(CLOCK_MONOTONIC);
    for (size_t i = 0; i < count; i++)
        if (pthread_create(&threads[i], &attributes, function, &work) != 0)
            exit(EXIT_FAILURE);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    pthread_attr_destroy(&attributes);
    return seconds_on(CLOCK_MONOTONIC) - start;
}

static void *translate_for_a_while(void *data) {
    const Work *work = data;
    for (size_t i = 0; i < work->count * ROUNDS; i++)
        translate_to_length(&work->modules[i % work->count], NULL);
    return NULL;
}

int measure_threads(const Module *modules, size_t count) {
    double fastest[2] = {0};
    for (size_t turn = 0; turn < 2 * (size_t)ROUNDS; turn++) {
        double taken = run_threads(1 + turn % 2, translate_for_a_while, (Work){modules, count});
        if (turn < 2 || taken < fastest[turn % 2])
            fastest[turn % 2] = taken;
    }
    printf("{\"gain\": %g}\n", 2 * fastest[0] / fastest[1]);
    return EXIT_SUCCESS;
}

typedef struct Pool {
    char *memory;
    size_t used;
} Pool;

static void *allocate_from_pool(void *user, size_t size) {
    Pool *pool = user;
    void *block = pool->memory + pool->used;
    pool->used += (size + sizeof(BlockHeader) - 1) / sizeof(BlockHeader) * sizeof(BlockHeader);
    return block;
}

static void release_to_pool(void *user, void *block) {
    (void)user;
    (void)block;
}

// malloc keeps small blocks and returns large ones to the system, whose new pages cost more than the translation.
// A pool treats modules of all sizes alike: either every page is new, or none is.
static double least_time(const Module *module, size_t pool_size, bool with_new_pages) {
    char *memory = mmap(NULL, pool_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        exit(EXIT_FAILURE);
    double fastest = 0;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        Pool pool = {memory, 0};
        if (with_new_pages)
            madvise(memory, pool_size, MADV_DONTNEED);
        double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        translate_to_length(module, &(SmeltAllocator){allocate_from_pool, release_to_pool, &pool, 0});
        double taken = seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
        fastest = round == 0 || taken < fastest ? taken : fastest;
    }
    munmap(memory, pool_size);
    return fastest;
}

static void *print_footprints(void *data) {
    const Work *work = data;
    for (size_t i = 0; i < work->count; i++) {
        Heap heap = {0};
        const Module *module = &work->modules[i];
        size_t length = translate_to_length(module, &(SmeltAllocator){allocate_counted, release_counted, &heap, 0});
        printf("%s{\"warm\": %g, \"cold\": %g, \"heap\": %zu, \"output\": %zu}", i ? ", " : "",
               least_time(module, heap.total, false), least_time(module, heap.total, true), heap.peak, length);
    }
    return NULL;
}

int measure_footprints(const Module *modules, size_t count) {
    printf("{\"modules\": [");
    run_threads(1, print_footprints, (Work){modules, count});
    printf("]}\n");
    return EXIT_SUCCESS;
}
