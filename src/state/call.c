#include "state/call.h"

#include "model/public_value.h"

deem_value deem_value_export(const View *view, deem_type type, uint32_t enumeration, Value value) {
    switch (type) {
    case DEEM_ENTITY: return (deem_value){type, .entity = handle_of(view, value.u)};
    case DEEM_STRING: return (deem_value){type, .text = string_text(view->strings, value.u)};
    default: return public_value(view->model, type, enumeration, value);
    }
}

deem_status deem_value_import(const View *view, deem_type type, uint32_t enumeration,
                              const deem_value *given, Value *value) {
    if (type == DEEM_FLOAT && given->type == DEEM_INT) {
        *value = float_value((float)given->integer);
        return DEEM_OK;
    }
    const bool is_spelled = given->type == DEEM_STRING && type == DEEM_ENUM;
    if (given->type != type && !is_spelled) return DEEM_ERROR_TYPE;
    switch (type) {
    case DEEM_BOOL: *value = int_value(given->integer != 0); return DEEM_OK;
    case DEEM_INT: *value = int_value(given->integer); return DEEM_OK;
    case DEEM_FLOAT: *value = float_value(given->number); return DEEM_OK;
    case DEEM_VEC3: memcpy(&value->v, given->vector, sizeof value->v); return DEEM_OK;
    case DEEM_ENTITY:
        *value = word_value(slot_of(view, given->entity));
        return value->u || given->entity == DEEM_NONE ? DEEM_OK : DEEM_ERROR_STALE;
    case DEEM_STRING:
        *value = word_value(deem_strings_intern(view->strings, given->text ? given->text : ""));
        return value->u == NO_INDEX ? DEEM_ERROR_MEMORY : DEEM_OK;
    default: {
        deem_name name = given->name && !is_spelled ? given->name : deem_name_of(given->text);
        *value = word_value(deem_enum_find(view->model, enumeration, name));
        return value->u == NO_INDEX ? DEEM_ERROR_UNKNOWN_NAME : DEEM_OK;
    }
    }
}

static void export_arguments(const View *view, const Method *method, const Value *arguments,
                             deem_value *exported) {
    for (uint32_t i = 0; i < method->params.count; i++) {
        exported[i] = deem_value_export(view, method->params.items[i], 0, arguments[i]);
    }
}

/* A result that cannot be used, such as a stale entity, is the type's default. */
static ALWAYS_INLINE Value call_once(const Method *method, const Call *call) {
    deem_value result = {.type = registered_result(method)};
    method->call(&call->public_part, &result);
    if (method->returns == DEEM_FLOAT) return float_value(result.number);
    Value value;
    result.type = registered_result(method);
    bool is_usable = deem_value_import(call->view, method->returns, method->enumeration, &result,
                                       &value) == DEEM_OK;
    return is_usable ? value : word_value(0);
}

static void call_batch(const Method *method, const deem_batch *batch, Cell *results) {
    memset(results, 0, batch->count * sizeof *results);
    method->call_batch(batch, results);
    if (method->returns != DEEM_BOOL) return;
    for (uint32_t i = 0; i < batch->count; i++) results[i].i = results[i].i != 0;
}

static Value call_as_batch(const Method *method, const deem_call *one) {
    Cell result;
    deem_batch batch = {one->world,     one->user,       1,         &one->agent,   &one->target,
                        &one->agent_id, &one->target_id, one->args, one->arg_count};
    call_batch(method, &batch, &result);
    return word_value(result.u);
}

/* True, with `value` set, if the method is not to be called at all. */
static bool is_answered(const MethodCall *call, const Method *method, Value *value) {
    const Override *override = &call->view->overrides[call->method];
    *value = override->is_set ? override->value : method->fallback;
    if (method->returns == DEEM_ENTITY) value->u = living(call->view, value->u);
    return override->is_set || (!method->call && !method->call_batch);
}

static double meter_start(const MethodCall *call) {
    return call->meters ? call->meters->clock() : 0;
}

static void meter_stop(const MethodCall *call, double began, uint32_t calls) {
    if (!call->meters) return;
    Meter *meter = &call->meters->methods[call->method];
    meter->calls += calls;
    meter->seconds += call->meters->clock() - began;
}

static bool names_the_gone(const View *view, const Method *method, Slot target,
                           const Value *arguments) {
    for (uint32_t i = 0; i < method->params.count; i++) {
        if (method->params.items[i] == DEEM_ENTITY && is_gone(view, arguments[i].u)) return true;
    }
    return is_gone(view, target);
}

Value deem_call_method(const MethodCall *request, Slot agent, Slot target, const Value *arguments) {
    const Method *method = &request->view->model->methods.items[request->method];
    Value value;
    if (is_answered(request, method, &value) ||
        names_the_gone(request->view, method, target, arguments)) {
        return value;
    }

    deem_value exported[MAX_PARAMETERS];
    export_arguments(request->view, method, arguments, exported);
    Call call = call_for(request->view, method->user, agent, target);
    call.public_part.args = exported;
    call.public_part.arg_count = method->params.count;
    call.planned = request->planned;
    double began = meter_start(request);
    value = method->call ? call_once(method, &call) : call_as_batch(method, &call.public_part);
    meter_stop(request, began, 1);
    return value;
}

static void call_each(const View *view, const Method *method, const MethodBatch *batch) {
    deem_value exported[MAX_PARAMETERS];
    Call call = call_for(view, method->user, 0, 0);
    call.public_part.args = exported;
    call.public_part.arg_count = method->params.count;
    for (uint32_t i = 0; i < batch->count; i++) {
        export_arguments(view, method, batch->arguments + (size_t)i * method->params.count,
                         exported);
        call_address(&call, batch->agents[i], batch->targets[i]);
        batch->results[i].u = call_once(method, &call).u;
    }
}

static void call_all(const View *view, const Method *method, const MethodBatch *batch,
                     Arena *scratch) {
    size_t count = batch->count;
    uint32_t each = method->params.count;
    ArenaMark mark = arena_mark(scratch);
    uint64_t *words = ARENA_RAW(scratch, uint64_t, 4 * count);
    deem_value *exported = ARENA_RAW(scratch, deem_value, count * each);
    const Slot *agents = batch->agents;
    const Slot *targets = batch->targets;
    const uint32_t *generations = view->generations;
    const uint64_t *ids = view->ids;
    for (size_t i = 0; i < count; i++) {
        Slot agent = agents[i];
        Slot target = targets[i];
        /* Slot 0 has generation 0, so it gives DEEM_NONE. */
        words[i] = (uint64_t)generations[agent] << 32 | agent;
        words[count + i] = (uint64_t)generations[target] << 32 | target;
        words[2 * count + i] = ids[agent];
        words[3 * count + i] = ids[target];
    }
    for (size_t i = 0; each && i < count; i++) {
        export_arguments(view, method, batch->arguments + i * each, exported + i * each);
    }
    deem_batch all = {view->world,       method->user,      batch->count, words, words + count,
                      words + 2 * count, words + 3 * count, exported,     each};
    call_batch(method, &all, batch->results);
    arena_rewind(scratch, mark);
}

void deem_call_method_batch(const MethodCall *call, const MethodBatch *batch, Arena *scratch) {
    const Method *method = &call->view->model->methods.items[call->method];
    Value answer;
    if (is_answered(call, method, &answer)) {
        for (uint32_t i = 0; i < batch->count; i++) batch->results[i].u = answer.u;
        return;
    }
    double began = meter_start(call);
    if (method->call_batch) {
        call_all(call->view, method, batch, scratch);
    } else {
        call_each(call->view, method, batch);
    }
    meter_stop(call, began, batch->count);
}
