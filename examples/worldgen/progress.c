#include "progress.h"

#include <stdio.h>

#include "platform.h"

enum {
    NAME_WIDTH = 10,
    BAR_WIDTH = 30,
    LINE_WIDTH = NAME_WIDTH + BAR_WIDTH + 10
};

static void wipe_line(void)
{
    if (platform_stderr_is_terminal())
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}

void progress_begin(progress *p, const char *name)
{
    progress_end(p);
    if (p->task_count == MAX_TASKS)
        return;
    p->tasks[p->task_count++] = (task_time){name, 0};
    p->running = true;
    p->started = platform_seconds();
    p->percent_shown = -1;
    progress_report(p, name, 0);
}

void progress_end(progress *p)
{
    if (!p->running)
        return;
    task_time *task = &p->tasks[p->task_count - 1];
    task->seconds = platform_seconds() - p->started;
    progress_abandon(p);
    if (platform_stderr_is_terminal())
        fprintf(stderr, "%-*s %6.2f s\n", NAME_WIDTH, task->name, task->seconds);
}

void progress_abandon(progress *p)
{
    if (p->running)
        wipe_line();
    p->running = false;
}

int32_t progress_report(void *user, const char *task, float fraction)
{
    progress *p = user;
    int percent = (int)(100 * fraction);
    if (percent != p->percent_shown && platform_stderr_is_terminal()) {
        char bar[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++)
            bar[i] = (char)(i < percent * BAR_WIDTH / 100 ? '#' : '.');
        fprintf(stderr, "\r%-*s [%s] %3d%%", NAME_WIDTH, task, bar, percent);
    }
    p->percent_shown = percent;
    return platform_interrupted();
}
