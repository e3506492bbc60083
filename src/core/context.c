/* Making a context from its descriptor. */
#include "core/context.h"

#include "core/desc.h"
#include "core/dispatch.h"
#include "core/error.h"
#include "core/maths.h"

#define CONTEXT_BYTES (sizeof(lw_context) + _Alignof(lw_context))

static lw_status resolve(lw_context_desc *desc, lw_error *error)
{
    static const char *const level_names[] = {"best", "plain", "baseline", "avx2", "avx512"};
    LWI_TRY(lwi_check_range("threads", desc->threads, 0, LW_MAX_THREADS, error));
    LWI_TRY(lwi_check_range("simd", desc->simd, LW_SIMD_BEST, LW_SIMD_AVX512, error));
    if (desc->reserved || desc->reserved_pointer)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED, "a reserved field of lw_context_desc is set");
    if (!desc->allocate != !desc->release)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "allocate and release must be set together");

    uint32_t best = lwi_simd_detect();
    if (desc->simd > best)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED, "simd is %s; this machine goes up to %s",
                        level_names[desc->simd], level_names[best]);
    if (desc->simd == LW_SIMD_BEST)
        desc->simd = best;
    if (desc->threads == 0) {
        uint32_t cores = lwi_core_count();
        desc->threads = LWI_MIN(cores, LW_MAX_THREADS);
    }
    if (!desc->allocate) {
        desc->allocate = lwi_default_allocate;
        desc->release = lwi_default_release;
    }
    return LW_OK;
}

uint32_t lwi_simd_level(const lw_context *context)
{
    return context ? context->desc.simd : lwi_simd_detect();
}

void lw_context_desc_init(lw_context_desc *desc, size_t size)
{
    const lw_context_desc defaults = {0};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_context_create(const lw_context_desc *desc, lw_context **context, lw_error *error)
{
    LWI_REQUIRE_OUT(context, error);
    lw_context_desc wanted;
    lw_context_desc_init(&wanted, sizeof wanted);
    LWI_TRY(lwi_desc_read(&wanted, sizeof wanted, desc, "lw_context_desc", error));
    LWI_TRY(resolve(&wanted, error));

    char *allocation = wanted.allocate(wanted.allocator_user, CONTEXT_BYTES);
    if (!allocation)
        return lwi_fail_memory(error);
    lw_context *made = (void *)(allocation + -(uintptr_t)allocation % _Alignof(lw_context));
    *made = (lw_context){.desc = wanted, .allocation = allocation};
    if (!wanted.run_jobs && wanted.threads > 1) {
        made->pool = lwi_pool_create(made, wanted.threads - 1);
        if (!made->pool) {
            lw_context_destroy(made);
            return lwi_fail_memory(error);
        }
    }
    *context = made;
    return LW_OK;
}

void lw_context_destroy(lw_context *context)
{
    if (!context)
        return;
    lwi_pool_destroy(context->pool);
    context->desc.release(context->desc.allocator_user, context->allocation, CONTEXT_BYTES);
}

lw_status lw_context_get_info(const lw_context *context, lw_context_info *info, size_t size)
{
    lw_context_info now = {.thread_count = 1, .simd = lwi_simd_level(context)};
    if (context) {
        now.thread_count = context->desc.run_jobs ? 0 : 1 + lwi_pool_workers(context->pool);
        now.bytes = (uint64_t)lwi_atomic_load(&context->bytes);
        now.peak_bytes = (uint64_t)lwi_atomic_load(&context->peak_bytes);
    }
    return lwi_record_write(info, size, &now, sizeof now);
}
