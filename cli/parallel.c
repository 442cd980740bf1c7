#include "parallel.h"

#include "system.h"

typedef struct Queue {
    void (*task)(void *context, size_t index);
    void *context;
    size_t count, started;
} Queue;

static void work(void *argument) {
    Queue *queue = argument;
    for (;;) {
        system_lock();
        size_t index = queue->started++;
        system_unlock();
        if (index >= queue->count)
            return;
        queue->task(queue->context, index);
    }
}

void run_in_parallel(unsigned threads, size_t count, void (*task)(void *context, size_t index), void *context) {
    if (count == 1) {
        task(context, 0);
        return;
    }
    if (!threads)
        threads = system_processor_count();
    system_run_threads(threads < count ? threads : (unsigned)count, work, &(Queue){task, context, count, 0});
}
