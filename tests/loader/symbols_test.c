/* What a load keeps for the linter and the editor. */
#include "loader/loading.h"

static const char project[] =
    "variables:\n"
    "  größe: int\n"
    "  mood: {type: enum, values: [calm, cross]}\n"
    "considerations:\n"
    "  big: {input: target.größe}\n"
    "actions:\n"
    "  grow:\n"
    "    target: {tag: plant}\n"
    "    considerations: big\n"
    "    effects: ['größe += größe', mood = cross]\n"
    "  prune: {target: {}, considerations: big, cost: oops}\n"
    "scenarios:\n"
    "  a: {spawn: {name: fern, tags: plant}, events: {at: 1, despawn: fern}}\n"
    "  b: {spawn: {name: fern}}\n";

/* Every symbol that stands for the same as the one at a point, as role, line and column. */
static void assert_uses(const Load *load, uint32_t line, uint32_t column, const char *expected) {
    const Symbol *symbol = deem_symbol_at(&load->symbols, 0, line, column);
    ck_assert_ptr_nonnull(symbol);
    char uses[256];
    Writer writer = deem_writer(uses, sizeof uses);
    EACH (const Symbol, other, load->symbols) {
        if (!same_symbol(other, symbol)) continue;
        deem_write_format(&writer, "%s%c%u:%u", writer.length ? " " : "", "drw"[other->role],
                          other -> place.line, other->place.column);
    }
    ck_assert_str_eq(uses, expected);
}

TEST(names_are_indexed_despite_errors) {
    Load load;
    ck_assert_int_eq(open_text(NULL, 0, project, &load), DEEM_ERROR_DEFINITIONS);
    assert_uses(&load, 2, 5, "d2:3 r5:23 w10:16 r10:25");
    assert_uses(&load, 10, 41, "d3:37 r10:40");
    assert_uses(&load, 5, 3, "d5:3 r9:21 r11:39");
    assert_uses(&load, 8, 5, "d8:5 r5:16");
    assert_uses(&load, 11, 11, "d11:11 r5:16");
    assert_uses(&load, 8, 19, "r8:19 d13:33");
    assert_uses(&load, 13, 21, "d13:21 r13:66");
    assert_uses(&load, 14, 21, "d14:21");
    ck_assert_ptr_null(deem_symbol_at(&load.symbols, 0, 11, 52));

    const Symbol *definition =
        deem_symbol_definition(&load.symbols, deem_symbol_at(&load.symbols, 0, 10, 25));
    ck_assert_str_eq(definition->text, "größe");
    ck_assert(definition->place.line == 2 && definition->place.length == 5);
    deem_load_close(&load);
}

TEST(the_tree_and_what_could_be_compiled_are_kept) {
    Load load;
    ck_assert_int_eq(open_text(NULL, 0, project, &load), DEEM_ERROR_DEFINITIONS);
    ck_assert_ptr_nonnull(deem_tree_find(load.project.files.items[0].root, "actions"));
    const Option *options = load.model->options.items;
    ck_assert_uint_eq(options[0].effects.count, 2);
    ck_assert_uint_eq(options[1].cost.expr, NO_EXPR);
    ck_assert_uint_eq(model_node(load.model, options[0].effects.items[1].value)->type, DEEM_ENUM);
    deem_load_close(&load);
}
