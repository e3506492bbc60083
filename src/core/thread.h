/* Threads, locks and atomic counters, on pthreads or Win32. */
#ifndef LWI_THREAD_H
#define LWI_THREAD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
/* An SRWLOCK, a CONDITION_VARIABLE and a HANDLE are each one pointer; this keeps windows.h out. */
typedef void *lwi_mutex, *lwi_condition, *lwi_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t lwi_mutex;
typedef pthread_cond_t lwi_condition;
typedef pthread_t lwi_thread_handle;
#endif

typedef struct lwi_thread {
    lwi_thread_handle handle;
    void (*run)(void *data);
    void *data;
} lwi_thread;

/* `thread` must stay where it is until it is joined. */
bool lwi_thread_start(lwi_thread *thread, void (*run)(void *data), void *data);
void lwi_thread_join(lwi_thread *thread);
uint32_t lwi_core_count(void);

void lwi_mutex_init(lwi_mutex *mutex);
void lwi_mutex_destroy(lwi_mutex *mutex);
void lwi_mutex_lock(lwi_mutex *mutex);
void lwi_mutex_unlock(lwi_mutex *mutex);

void lwi_condition_init(lwi_condition *condition);
void lwi_condition_destroy(lwi_condition *condition);
void lwi_condition_wait(lwi_condition *condition, lwi_mutex *mutex);
void lwi_condition_wake_all(lwi_condition *condition);

typedef struct lwi_atomic {
    _Alignas(8) volatile int64_t value;
} lwi_atomic;

/* Gives the value after the addition. */
int64_t lwi_atomic_add(lwi_atomic *atomic, int64_t amount);
int64_t lwi_atomic_load(const lwi_atomic *atomic);
/* Stores `value` if the counter holds `expected`, and says whether it did. */
bool lwi_atomic_swap_if(lwi_atomic *atomic, int64_t expected, int64_t value);

#endif
