/* The thread layer, in its Win32 form and its pthreads form. */
#define _GNU_SOURCE
#include "core/thread.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

static unsigned __stdcall enter(void *data)
{
    lwi_thread *thread = data;
    thread->run(thread->data);
    return 0;
}

bool lwi_thread_start(lwi_thread *thread, void (*run)(void *data), void *data)
{
    thread->run = run;
    thread->data = data;
    thread->handle = (void *)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void lwi_thread_join(lwi_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

uint32_t lwi_core_count(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}

void lwi_mutex_init(lwi_mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
}

void lwi_mutex_destroy(lwi_mutex *mutex)
{
    (void)mutex;
}

void lwi_mutex_lock(lwi_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void lwi_mutex_unlock(lwi_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void lwi_condition_init(lwi_condition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void lwi_condition_destroy(lwi_condition *condition)
{
    (void)condition;
}

void lwi_condition_wait(lwi_condition *condition, lwi_mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void lwi_condition_wake_all(lwi_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

int64_t lwi_atomic_add(lwi_atomic *atomic, int64_t amount)
{
    return InterlockedExchangeAdd64(&atomic->value, amount) + amount;
}

int64_t lwi_atomic_load(const lwi_atomic *atomic)
{
    return InterlockedCompareExchange64((volatile int64_t *)&atomic->value, 0, 0);
}

bool lwi_atomic_swap_if(lwi_atomic *atomic, int64_t expected, int64_t value)
{
    return InterlockedCompareExchange64(&atomic->value, value, expected) == expected;
}

#else

#include <sched.h>
#include <unistd.h>

/* Some C libraries give a thread only 128 KB. */
#define STACK_BYTES (1 << 20)

static void *enter(void *data)
{
    lwi_thread *thread = data;
    thread->run(thread->data);
    return NULL;
}

bool lwi_thread_start(lwi_thread *thread, void (*run)(void *data), void *data)
{
    thread->run = run;
    thread->data = data;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    size_t stack = 0;
    if (pthread_attr_getstacksize(&attributes, &stack) == 0 && stack < STACK_BYTES)
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(&thread->handle, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void lwi_thread_join(lwi_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

uint32_t lwi_core_count(void)
{
#ifdef __linux__
    /* A container may be given fewer cores than the machine has. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (uint32_t)cores : 1;
}

void lwi_mutex_init(lwi_mutex *mutex)
{
    pthread_mutex_init(mutex, NULL);
}

void lwi_mutex_destroy(lwi_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

void lwi_mutex_lock(lwi_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void lwi_mutex_unlock(lwi_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void lwi_condition_init(lwi_condition *condition)
{
    pthread_cond_init(condition, NULL);
}

void lwi_condition_destroy(lwi_condition *condition)
{
    pthread_cond_destroy(condition);
}

void lwi_condition_wait(lwi_condition *condition, lwi_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void lwi_condition_wake_all(lwi_condition *condition)
{
    pthread_cond_broadcast(condition);
}

int64_t lwi_atomic_add(lwi_atomic *atomic, int64_t amount)
{
    return __atomic_add_fetch(&atomic->value, amount, __ATOMIC_ACQ_REL);
}

int64_t lwi_atomic_load(const lwi_atomic *atomic)
{
    return __atomic_load_n(&atomic->value, __ATOMIC_ACQUIRE);
}

bool lwi_atomic_swap_if(lwi_atomic *atomic, int64_t expected, int64_t value)
{
    return __atomic_compare_exchange_n(&atomic->value, &expected, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}

#endif
