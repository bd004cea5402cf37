#include "solve/engine.h"

#include "gl/pause.h"

void engine_drop_plan(Engine *engine) {
    g_clear_pointer(&engine->gpu, gpu_free);
    g_clear_pointer(&engine->plan, plan_free);
}

void engine_match(Engine *engine, CacheKey key, CacheKey sources_key, bool may_widen) {
    bool same_question = engine->plan && cache_keys_equal(engine->key, key);
    if (same_question && (engine->serves_any_source || cache_keys_equal(engine->sources_key, sources_key)))
        return;
    engine_drop_plan(engine);
    engine->key = key;
    engine->sources_key = sources_key;
    engine->serves_any_source = same_question && may_widen;
}

void engine_close(Engine *engine) {
    if (engine->gpu)
        engine_drop_plan(engine);
    programs_clear(&engine->programs);
    g_clear_pointer(&engine->programs.gl, gl_close);
}

static void engine_free(void *data) {
    Engine *engine = data;
    gl_resume(engine->programs.gl);
    engine_drop_plan(engine);
    engine_close(engine);
    g_free(engine);
}

Engine *engine_take(const Question *question) {
    Engine *engine = shelf_take(question->network->shelf) ?: g_new0(Engine, 1);
    gl_resume(engine->programs.gl);
    if (engine->programs.gl && !gl_check(engine->programs.gl, "waiting", &(BynineReport){0}))
        engine_close(engine);
    return engine;
}

void engine_return(Engine *engine, const Question *question) {
    gl_pause(engine->programs.gl);
    shelf_put(question->network->shelf, engine, engine_free);
}

bool engine_open(Engine *engine, const BynineOptions *options, BynineReport *report) {
    if (engine->device != options->device)
        engine_close(engine);
    engine->device = options->device;
    return engine->programs.gl || (engine->programs.gl = gl_open(options, report));
}
