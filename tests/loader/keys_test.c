/* The tables that the schema and the editor are generated from. */
#include "loader/expr/functions.h"
#include "loader/keys/keys.h"
#include "loader/loading.h"

typedef struct Tables {
    const KeyTable *items[64];
    uint32_t count;
} Tables;

static void gather(Tables *tables, const KeyTable *table) {
    for (uint32_t i = 0; i < tables->count; i++) {
        if (tables->items[i] == table) return;
        ck_assert_str_ne(tables->items[i]->name, table->name);
    }
    ck_assert_uint_lt(tables->count, COUNT_OF(tables->items));
    tables->items[tables->count++] = table;
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->keys[i].table) gather(tables, table->keys[i].table);
    }
}

static void assert_described(const KeyTable *table, uint32_t index) {
    const Key *key = &table->keys[index];
    ck_assert_msg(key->name && key->help, "%s has a gap at %u", table->name, index);
    ck_assert_msg(key->help[strlen(key->help) - 1] == '.', "%s", key->name);
    ck_assert_msg((key->form == FORM_MAPPING) == (key->table != NULL), "%s", key->name);
    bool takes_words = key->form == FORM_WORD || key->flags & KEY_OR_WORD;
    ck_assert_msg(takes_words == (key->words != NULL), "%s", key->name);
    for (const Word *word = key->words; word && word->text; word++)
        ck_assert_ptr_nonnull(word->help);
    for (uint32_t i = 0; i < index; i++) ck_assert_str_ne(table->keys[i].name, key->name);
}

TEST(every_key_is_described) {
    Tables tables = {0};
    gather(&tables, &deem_file_keys);
    ck_assert_uint_eq(tables.count, 39);
    for (uint32_t i = 0; i < tables.count; i++) {
        const KeyTable *table = tables.items[i];
        ck_assert_uint_le(table->count, MOST_KEYS);
        if (i) ck_assert_str_eq(table->keys[KEY_DOC].name, "doc");
        for (uint32_t key = 0; key < table->count; key++) assert_described(table, key);
    }
}

TEST(every_function_shows_its_arguments) {
    for (const Function *function = deem_functions; function->name; function++) {
        ck_assert_mem_eq(function->usage, function->name, strlen(function->name));
        uint32_t shown = !strstr(function->usage, "()");
        for (const char *at = function->usage; *at; at++) shown += *at == ',';
        ck_assert_uint_eq(shown, function->least);
    }
}
