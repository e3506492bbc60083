#define _XOPEN_SOURCE 700
#include "platform.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

#include <shellapi.h>
#else
#include <unistd.h>
#endif

static volatile sig_atomic_t interrupted;

/* A second signal ends the program at once. */
static void note_interruption(int number)
{
    interrupted = 1;
    signal(number, SIG_DFL);
}

void platform_catch_signals(void)
{
    if (signal(SIGINT, note_interruption) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
    signal(SIGTERM, note_interruption);
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN);
#endif
}

bool platform_interrupted(void)
{
    return interrupted;
}

#ifdef _WIN32
bool platform_stderr_is_terminal(void)
{
    return _isatty(_fileno(stderr));
}

double platform_seconds(void)
{
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

char **platform_arguments(int *count, char **arguments)
{
    enum {
        MAX_ARGUMENTS = 256,
        MAX_BYTES = 3 * 32768
    };
    static char *converted[MAX_ARGUMENTS], text[MAX_BYTES];
    int wide_count, used = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    if (wide && wide_count <= MAX_ARGUMENTS) {
        for (int i = 0; i < wide_count; i++) {
            converted[i] = text + used;
            used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, text + used, MAX_BYTES - used,
                                        NULL, NULL);
        }
        *count = wide_count;
        arguments = converted;
    }
    LocalFree(wide);
    return arguments;
}
#else
bool platform_stderr_is_terminal(void)
{
    return isatty(STDERR_FILENO);
}

double platform_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

char **platform_arguments(int *count, char **arguments)
{
    (void)count;
    return arguments;
}
#endif
