/* The help that shows the arguments of an open call. */
#include "lsp/about.h"
#include "lsp/request.h"
#include "lsp/scope.h"

/* Offsets tell two arguments of one type apart. */
static const char *signature_json(Arena *arena, const char *name, Texts arguments,
                                  const char *help) {
    Writer label = deem_growing_writer(arena);
    Texts parameters = {0};
    deem_write_format(&label, "%s(", name);
    EACH (const char *, argument, arguments) {
        if (parameters.count) deem_write(&label, ", ");
        uint32_t start = (uint32_t)label.length;
        deem_write(&label, *argument);
        Ruler ruler = deem_ruler(arena, label.buffer, (uint32_t)label.length, 0);
        const char *from = deem_numeral(arena, deem_ruler_point(&ruler, start).character);
        const char *to = deem_numeral(arena, deem_ruler_point(&ruler, ruler.length).character);
        ARENA_PUSH(arena, parameters, OBJECT(arena, {"label", LIST(arena, from, to)}));
    }
    deem_write(&label, ")");
    return OBJECT(arena, {"label", deem_quoted(arena, label.buffer)},
                  {"documentation", help && *help ? deem_quoted(arena, help) : NULL},
                  {"parameters", deem_array(arena, parameters)});
}

static const char *signature_of(const Scope *scope, OpenCall call) {
    Arena *arena = scope->arena;
    const Model *model = scope->model;
    const Option *order =
        is_order(scope->spot->value_of) ? deem_order_named(model, call.name) : NULL;
    if (order) {
        Texts arguments = deem_arguments_of(arena, model, SYMBOL_GOAL, &order->label);
        if (names_asker(order)) arguments = (Texts){arguments.items + 1, arguments.count - 1};
        return signature_json(arena, call.name, arguments, order->label.doc);
    }
    Callee callee = deem_callee_of(scope, call);
    if (callee.function)
        return signature_json(arena, call.name, deem_function_arguments(arena, callee.function),
                              callee.function->help);
    if (!callee.label) return NULL;
    return signature_json(arena, call.name,
                          deem_arguments_of(arena, model, callee.kind, callee.label),
                          callee.label->doc);
}

const char *deem_answer_signature(Request *request) {
    Arena *arena = request->arena;
    Spot spot = deem_spot_at(arena, request->file, request->offset);
    if (!spot.is_found || (spot.value_of && spot.value_of->form == FORM_TEXT)) return NULL;
    OpenCall call = deem_open_call(arena, spot.before);
    const char *signature =
        signature_of(&(Scope){arena, request_names(request)->model, &spot}, call);
    if (!signature) return NULL;
    return OBJECT(arena, {"signatures", LIST(arena, signature)}, {"activeSignature", "0"},
                  {"activeParameter", deem_numeral(arena, call.argument)});
}
