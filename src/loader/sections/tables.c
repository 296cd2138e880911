/* Tables. Their rows are named first, as constants and the cells of any table may name them. */
#include "base/hash.h"
#include "base/order.h"
#include "loader/core/enumerations.h"
#include "loader/expr/compiler.h"
#include "loader/sections/definitions.h"
#include "loader/sections/sheets.h"

enum { MAX_CELLS = 1 << 24 };

struct TableDraft {
    ARRAY(const Tree *) columns;
    ARRAY(const Tree *) rows; /* the values of each, or null; the first is for `none` */
    SheetHeaders headers;
};

static void check_table_name(Loader *loader, const Label *label) {
    bool is_sensor = map_get(&loader->sections[SYMBOL_SENSOR].by_name, label->name) != NO_INDEX;
    Tree text = {TREE_SCALAR, .text = label->text};
    if (!is_sensor && !deem_word_find(deem_variable_keys.keys[VARIABLE_TYPE].words, &text)) return;
    Diagnostic *found = REPORT(loader, RULE_DUPLICATE_KEY, label->place, "`%s` is already a %s",
                               label->text, is_sensor ? "sensor" : "type");
    HELP(loader, found, "a table can stand in the same places: choose another name");
}

static void declare_columns(Loader *loader, uint32_t index, Entries columns) {
    DataTable *table = &loader->tables[index];
    table->columns_from = loader->model->columns.count;
    EACH (const TreeEntry, entry, columns) {
        Name name = name_in(&entry->key);
        if (is_for_linter(entry) || !deem_check_name(loader, SYMBOL_COLUMN, name)) continue;
        Label label = deem_label(loader, name);
        const TreeEntry *doc = deem_tree_find(&entry->value, "doc");
        if (doc) label.doc = deem_keep_text(loader, &doc->value);
        deem_note(loader, SYMBOL_COLUMN, ROLE_DEFINITION, index, name);
        deem_map_put(loader->arena, &loader->column_index, hash_add(name.handle, index),
                     loader->model->columns.count);
        Variable declared = {label, .enumeration = NO_INDEX, .min = -INFINITY, .max = INFINITY,
                             .rate = {NO_EXPR, ""}};
        ARENA_PUSH(loader->kept, loader->model->columns, (TableColumn){declared, index});
        ARENA_PUSH(loader->arena, loader->table_drafts[index].columns, &entry->value);
        table->column_count++;
    }
}

/* A sheet is read before its columns are, and needs only their kinds. */
static const Tree *rows_from_sheet(Loader *loader, const Tree *from, Entries columns) {
    SheetColumn *kinds = ARENA_RAW(loader->arena, SheetColumn, columns.count);
    uint32_t count = 0;
    EACH (const TreeEntry, entry, columns) {
        if (is_for_linter(entry)) continue;
        const TreeEntry *type = deem_tree_find(&entry->value, "type");
        const Word *word = deem_word_find(deem_variable_keys.keys[VARIABLE_TYPE].words,
                                          type ? &type->value : &entry->value);
        kinds[count++] =
            (SheetColumn){&entry->key, word ? (deem_type)word->value : DEEM_ENUM,
                          deem_tree_find(&entry->value, "per") != NULL, may_leave_out_z(loader)};
    }
    return deem_expect_scalar(loader, from, "the path of a file")
               ? deem_sheet_rows(loader, from, kinds, count)
               : NULL;
}

typedef struct RowList {
    TableDraft *draft;
    ARRAY(Label) labels;
    Map by_name;
    bool is_incomplete;
} RowList;

static void add_row(Loader *loader, RowList *list, const Tree *key, const Tree *values) {
    if (!deem_expect_scalar(loader, key, "the name of a row")) {
        list->is_incomplete = true;
        return;
    }
    if (list->labels.count > MAX_TABLE_ROWS) {
        Diagnostic *found = REPORT(loader, RULE_LIMIT, key->place,
                                   "this is past the limit of 100,000 rows in a table");
        HELP(loader, found, "keep the data in the game, and read it with a method");
        deem_loader_stop(loader);
    }
    Name name = name_in(key);
    uint32_t first = map_get(&list->by_name, name.handle);
    if (name_is(name, "none")) {
        Diagnostic *found = REPORT(loader, RULE_BAD_NAME, key->place, "`none` cannot name a row");
        HELP(loader, found, "it stands for no row: choose another name");
    } else if (first != NO_INDEX) {
        deem_report_twice(loader, name, list->labels.items[first].place);
    } else if (deem_check_name(loader, SYMBOL_ENUM_VALUE, name)) {
        deem_note(loader, SYMBOL_ENUM_VALUE, ROLE_DEFINITION, loader->enumerations.count, name);
        deem_map_put(loader->arena, &list->by_name, name.handle, list->labels.count);
        ARENA_PUSH(loader->arena, list->labels, deem_label(loader, name));
        ARENA_PUSH(loader->arena, list->draft->rows, values);
    } else {
        list->is_incomplete = true;
    }
}

static void add_rows(Loader *loader, RowList *list, const Tree *rows) {
    Items items = deem_items(loader, rows);
    list->is_incomplete |= is_broken(rows);
    EACH (const Tree, item, items) {
        deem_note_ordered(loader, item);
        list->is_incomplete |= item->incomplete;
        if (item->kind != TREE_MAPPING) add_row(loader, list, item, NULL);
        for (uint32_t i = 0; item->kind == TREE_MAPPING && i < item->mapping.count; i++) {
            const TreeEntry *entry = &item->mapping.items[i];
            if (!is_for_linter(entry)) add_row(loader, list, &entry->key, &entry->value);
        }
    }
}

static void read_rows(Loader *loader, uint32_t index) {
    Definition *definition = definition_at(loader, SYMBOL_TABLE, index);
    DataTable *table = &loader->tables[index];
    table->label = definition->label;
    check_table_name(loader, &table->label);
    Fields fields;
    definition_fields(loader, &deem_table_keys, definition, &fields);
    const Tree *declared = fields.values[TABLE_COLUMNS];
    Entries columns = deem_entries(loader, declared, "names, each with a colon and its type");
    declare_columns(loader, index, columns);
    const Tree *rows = fields.values[TABLE_ROWS];
    if (rows) {
        deem_refuse_key(loader, &fields, TABLE_FROM, "does not go with `rows`");
    } else if (!fields.values[TABLE_FROM]) {
        HELP(loader, deem_report_missing(loader, &fields, "`rows` or `from`"),
             "list its rows, or name a spreadsheet as in `from: items.csv`");
    } else if (!declared) {
        HELP(loader, deem_report_missing(loader, &fields, "`columns` if it has `from`"),
             "say which of the spreadsheet's columns to read");
    } else if (deem_has_all_entries(declared)) {
        rows = rows_from_sheet(loader, fields.values[TABLE_FROM], columns);
        if (rows)
            loader->table_drafts[index].headers =
                loader->sheets.items[loader->sheets.count - 1].headers;
    }
    RowList list = {&loader->table_drafts[index]};
    ARENA_PUSH(loader->arena, list.labels,
               (Label){"none", deem_name_of("none"), "", table->label.place});
    ARENA_PUSH(loader->arena, list.draft->rows, NULL);
    if (rows) add_rows(loader, &list, rows);
    Labels labels;
    ARENA_KEEP(loader->kept, labels, list.labels);
    table->enumeration = deem_enumeration_add(loader, labels);
    loader->enumerations.items[table->enumeration].is_of_table = true;
    loader->enumerations.items[table->enumeration].table = index;
    definition->is_broken = !rows || list.is_incomplete || fields.is_incomplete ||
                            (declared && !deem_has_all_entries(declared));
}

void deem_load_table_rows(Loader *loader) {
    uint32_t count = loader->model->tables.count = definition_count(loader, SYMBOL_TABLE);
    loader->model->tables.items = loader->tables = ARENA_NEW(loader->kept, DataTable, count);
    loader->table_drafts = ARENA_NEW(loader->arena, TableDraft, count);
    loader->table_rows = ARENA_NEW(loader->arena, Indexes, count);
    uint64_t cells = 0;
    for (uint32_t i = 0; i < count; i++) {
        read_rows(loader, i);
        cells += (uint64_t)loader->tables[i].column_count * loader->table_drafts[i].rows.count;
        if (cells <= MAX_CELLS) continue;
        Diagnostic *found =
            REPORT(loader, RULE_LIMIT, loader->tables[i].label.place,
                   "this is past the limit of 16,777,216 cells in all tables together");
        HELP(loader, found, "a column with `per` takes room only for the keys that a row has");
        deem_loader_stop(loader);
    }
}

/* A column while its rows are read in turn. */
typedef struct ColumnDraft {
    TableColumn *column;
    ARRAY(Value) values;
    ARRAY(uint32_t) keys;
    uint32_t *starts;
} ColumnDraft;

static Value held_value(const Loader *loader, Expr expr) {
    Node node = loader_node(loader, expr);
    return node.op == OP_NAMED_ENTITY ? word_value(node.subject + 1) : node.constant;
}

static Value read_cell(Loader *loader, const Variable *declared, const Tree *tree) {
    /* Most cells of a large table are plain numbers, which need no code. */
    double number;
    bool is_int = declared->type == DEEM_INT;
    if ((is_int || declared->type == DEEM_FLOAT) && tree->kind == TREE_SCALAR &&
        deem_text_is_number(tree->text, tree->length, &number) &&
        number >= MAX(declared->min, -1e9) && number <= MIN(declared->max, 1e9) &&
        (!is_int || number == floor(number)))
        return is_int ? int_value((int32_t)number) : float_value((float)number + 0.0f);
    Expr value = deem_fixed_value_read(loader, declared, tree);
    return value ? held_value(loader, value) : declared->initial;
}

static void read_keyed_cell(Loader *loader, ColumnDraft *draft, const Tree *tree) {
    const Variable *declared = &draft->column->declared;
    Entries entries = deem_entries(loader, tree, "keys, each with a colon and its value");
    ArenaMark mark = arena_mark(&loader->scratch);
    Ranked *order = ARENA_RAW(&loader->scratch, Ranked, entries.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        Tree name = deem_sheet_key(loader, declared, &entries.items[i].key);
        Expr key = deem_state_key_read(loader, &(Context){.is_fixed = true}, declared, &name);
        if (key) order[count++] = (Ranked){loader_node(loader, key).constant.u, i};
    }
    deem_sort_ranked(order, count);
    for (uint32_t i = 0; i < count; i++) {
        const TreeEntry *entry = &entries.items[order[i].item];
        Value value = read_cell(loader, declared, &entry->value);
        if (i && order[i].rank == order[i - 1].rank) {
            deem_report_twice(loader, name_in(&entry->key),
                              entries.items[order[i - 1].item].key.place);
        } else if (!same_value(value, declared->initial)) {
            ARENA_PUSH(loader->arena, draft->keys, (uint32_t)order[i].rank);
            ARENA_PUSH(loader->arena, draft->values, value);
        }
    }
    arena_rewind(&loader->scratch, mark);
}

static ColumnDraft begin_column(Loader *loader, TableColumn *column, const Tree *tree,
                                uint32_t rows) {
    Variable *declared = &column->declared;
    deem_variable_read(loader, &deem_column_keys, tree, declared);
    if (declared->key_type == DEEM_ENTITY) {
        Diagnostic *found =
            REPORT(loader, RULE_MISPLACED, declared->label.place,
                   "a column's keys are the rows of a table, and cannot be entities");
        HELP(loader, found, "name a table in its `per`, or make it a variable");
        declared->type = 0;
    }
    if (declared->initial_entity) declared->initial = held_value(loader, declared->initial_entity);
    ColumnDraft draft = {column};
    if (declared->key_type) {
        column->starts = draft.starts = ARENA_NEW(loader->kept, uint32_t, (size_t)rows + 1);
        return draft;
    }
    column->values = draft.values.items = deem_keep_large(loader, rows, sizeof(Value));
    for (uint32_t row = 0; row < rows; row++) draft.values.items[row] = declared->initial;
    return draft;
}

static void read_row(Loader *loader, const DataTable *table, ColumnDraft *columns, uint32_t row,
                     const Tree *tree) {
    Entries cells = deem_entries(loader, tree && !deem_tree_is_null(tree) ? tree : NULL,
                                 "columns, each with a colon and its value");
    EACH (const TreeEntry, cell, cells) {
        Name name = name_in(&cell->key);
        uint32_t index = map_get(&loader->column_index,
                                 hash_add(name.handle, (uint32_t)(table - loader->tables)));
        if (index == NO_INDEX && (name_is(name, "doc") || is_for_linter(cell))) continue;
        if (index == NO_INDEX) {
            deem_resolve_column(loader, table, name);
            continue;
        }
        deem_note(loader, SYMBOL_COLUMN, ROLE_WRITE, (uint32_t)(table - loader->tables), name);
        ColumnDraft *draft = &columns[index - table->columns_from];
        if (!draft->column->declared.type) continue;
        if (draft->starts) {
            read_keyed_cell(loader, draft, &cell->value);
        } else {
            draft->values.items[row] = read_cell(loader, &draft->column->declared, &cell->value);
        }
    }
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (columns[i].starts) columns[i].starts[row + 1] = columns[i].keys.count;
    }
}

/* A header names a column, and perhaps a row, even if no cell below it is filled. */
static void note_headers(Loader *loader, uint32_t table) {
    EACH (const TreeEntry, header, loader->table_drafts[table].headers) {
        Name name = name_in(&header->key);
        uint32_t index = map_get(&loader->column_index, hash_add(name.handle, table));
        if (index == NO_INDEX) continue;
        deem_note(loader, SYMBOL_COLUMN, ROLE_WRITE, table, name);
        const Variable *column = &loader->model->columns.items[index].declared;
        if (header->value.kind != TREE_SCALAR || column->key_type != DEEM_ENUM) continue;
        Tree key = deem_sheet_key(loader, column, &header->value);
        if (enum_position(loader, column->key_enumeration, name_in(&key).handle) != NO_INDEX)
            deem_note(loader, SYMBOL_ENUM_VALUE, ROLE_REFERENCE, column->key_enumeration,
                      name_in(&key));
    }
}

void deem_load_table_columns(Loader *loader) {
    EACH (const DataTable, table, loader->model->tables) {
        const TableDraft *draft = &loader->table_drafts[table - loader->tables];
        ColumnDraft *columns = ARENA_RAW(loader->arena, ColumnDraft, table->column_count);
        for (uint32_t i = 0; i < table->column_count; i++)
            columns[i] =
                begin_column(loader, &loader->model->columns.items[table->columns_from + i],
                             draft->columns.items[i], draft->rows.count);
        if (loader->symbols) note_headers(loader, (uint32_t)(table - loader->tables));
        for (uint32_t row = 0; row < draft->rows.count; row++)
            read_row(loader, table, columns, row, draft->rows.items[row]);
        for (ColumnDraft *read = columns; read < columns + table->column_count; read++) {
            if (!read->starts) continue;
            read->column->values =
                arena_copy(loader->kept, read->values.items, read->values.count, sizeof(Value));
            read->column->keys =
                arena_copy(loader->kept, read->keys.items, read->keys.count, sizeof(uint32_t));
        }
    }
    loader->has_read_columns = true;
}
