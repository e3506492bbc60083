/* Times each task, and shows it on a terminal. */
#ifndef WORLDGEN_PROGRESS_H
#define WORLDGEN_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#define MAX_TASKS 32

typedef struct task_time {
    const char *name;
    double seconds;
} task_time;

/** Starts as all zeros. */
typedef struct progress {
    task_time tasks[MAX_TASKS];
    int task_count;
    bool running; /**< The last task has not ended. */
    double started;
    int percent_shown;
} progress;

/** Ends the task in hand and starts one. `name` must outlive the record. */
void progress_begin(progress *p, const char *name);

void progress_end(progress *p);

/** Wipes an unfinished task from the terminal, so that an error can take its line. */
void progress_abandon(progress *p);

/** An lw_progress_fn whose user pointer is a `progress`. It cancels on an interruption. */
int32_t progress_report(void *user, const char *task, float fraction);

#endif
