/* Goes over the rows twice: first for what the whole sheet says about each cell, then to read. */
#include "base/hash.h"
#include "document/characters.h"
#include "document/sheet/numbers.h"
#include "document/sheet/reader.h"

/* One row's cells in turn, each with its header. */
typedef struct RowWalk {
    CellCursor *cursor;
    Cell cell;
    const Header *header; /* null in the first column and in undeclared ones */
    uint32_t passed;      /* of the headers */
} RowWalk;

static bool step(const SheetReader *reader, RowWalk *walk) {
    if (walk->cell.ends_row) return false;
    walk->cell = deem_cell_next(walk->cursor);
    bool is_headed = walk->passed < reader->headers.count &&
                     reader->headers.items[walk->passed].column == walk->cell.address.column;
    walk->header = is_headed ? &reader->headers.items[walk->passed++] : NULL;
    return true;
}

static bool is_read(const RowWalk *walk) {
    return !cell_is_empty(&walk->cell) && (walk->header || !walk->cell.address.column);
}

static const SheetColumn *column_of(const SheetReader *reader, const Header *header) {
    return &reader->columns.items[header->declared];
}

static Letters written(const SheetReader *reader, const Cell *cell) {
    return (Letters){reader->file->text + cell->span.start, cell->span.end - cell->span.start};
}

static bool has_decimal_comma(Letters text) {
    CellNumber number;
    return deem_cell_number(text, &number) && number.decimal_mark == ',';
}

static bool holds_decimal_comma(Letters text) {
    for (size_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && is_one_of(text.text[end], "0123456789.,")) end++;
        size_t length = end - start - (end > start && text.text[end - 1] == ',');
        bool starts_number = length && is_ascii_digit(text.text[start]) &&
                             (!start || !is_word_byte(text.text[start - 1]));
        if (starts_number && has_decimal_comma((Letters){text.text + start, length})) return true;
    }
    return false;
}

static bool shows_decimal_commas(const SheetReader *reader, const RowWalk *walk) {
    Letters text = written(reader, &walk->cell);
    if (!walk->header) return has_decimal_comma(text);
    const SheetColumn *column = column_of(reader, walk->header);
    if (column->type != DEEM_INT && column->type != DEEM_FLOAT && column->type != DEEM_VEC3) {
        return false;
    }
    bool has_parts = column->is_keyed || column->type == DEEM_VEC3;
    return has_parts ? holds_decimal_comma(text) : has_decimal_comma(text);
}

typedef struct Survey {
    uint32_t rows, values;
    uint32_t narrowest; /* the fewest cells of a row, empty ones included */
} Survey;

static uint32_t count_values(const SheetReader *reader, const RowWalk *walk) {
    if (!walk->header || !column_of(reader, walk->header)->is_keyed) return 1;
    Letters text = written(reader, &walk->cell);
    uint32_t count = 0;
    for (size_t at = 0; at < text.length; at++) count += text.text[at] == ':';
    return MAX(count, 1);
}

static bool is_within_limits(SheetReader *reader, const Survey *survey, const Cell *cell) {
    if (survey->rows <= SHEET_ROW_LIMIT && survey->values <= SHEET_CELL_LIMIT) return true;
    reader->sheet.is_past_limit = true;
    deem_piece_report(reader, deem_piece_of(reader, cell), RULE_LIMIT,
                      "keep only what agents decide by, and ask the game for the rest by a method",
                      "the sheet goes past the limit of %s",
                      survey->rows > SHEET_ROW_LIMIT ? "100,000 rows" : "5,000,000 values");
    return false;
}

static bool survey_row(SheetReader *reader, CellCursor *cursor, Survey *survey) {
    bool is_row = false;
    RowWalk walk = {cursor};
    while (step(reader, &walk)) {
        if (cell_is_empty(&walk.cell)) continue;
        if (walk.cell.fault == QUOTE_OPEN || walk.cell.fault == QUOTE_CLOSED_LATE) {
            deem_report_quote(reader, &walk.cell);
            return false;
        }
        if (!reader->has_decimal_commas) {
            reader->has_decimal_commas = shows_decimal_commas(reader, &walk);
        }
        if (!is_read(&walk)) continue;
        survey->rows += !is_row;
        survey->values += count_values(reader, &walk);
        is_row = true;
        if (!is_within_limits(reader, survey, &walk.cell)) return false;
    }
    if (is_row) survey->narrowest = MIN(survey->narrowest, walk.cell.address.column + 1);
    return true;
}

/* Whether two cells are the halves of a number such as `0,5` that lacks its quotes. */
static bool is_split_number(const SheetReader *reader, const Cell *left, const Cell *right) {
    const char *text = reader->file->text;
    CellNumber number;
    return reader->body.separator == ',' && left->address.column && !cell_is_empty(left) &&
           left->span.end + 1 == right->span.start && is_ascii_digit(text[right->span.start]) &&
           deem_cell_number((Letters){text + left->span.start, right->span.end - left->span.start},
                            &number);
}

static void report_split_number(SheetReader *reader, Cell joined) {
    Piece piece = deem_piece_of(reader, &joined);
    const char *shown = deem_piece_shown(reader, piece);
    deem_piece_report(
        reader, piece, RULE_SYNTAX,
        deem_arena_format(reader->arena, "if it is one number, write `\"%s\"`", shown),
        "the comma splits `%s`, and the row has more cells than the header", shown);
}

/* A separator that lacks its quotes moves the cells after it to the wrong columns. */
static bool is_aligned(SheetReader *reader, CellCursor cursor, const Survey *survey) {
    Cell before = {0}, split = {0}, surplus = {0};
    bool is_row = false;
    RowWalk walk = {&cursor};
    for (; step(reader, &walk); before = walk.cell) {
        if (cell_is_empty(&walk.cell)) continue;
        is_row |= is_read(&walk);
        if (cell_is_empty(&split) && is_split_number(reader, &before, &walk.cell)) {
            split = (Cell){before.address, {before.span.start, walk.cell.span.end}};
        }
        if (cell_is_empty(&surplus) && walk.cell.address.column >= reader->width) {
            surplus = walk.cell;
        }
    }
    bool is_too_long = walk.cell.address.column >= MAX(reader->width, survey->narrowest);
    if (!is_row || (cell_is_empty(&surplus) && (!is_too_long || cell_is_empty(&split))))
        return true;
    if (!cell_is_empty(&split)) {
        report_split_number(reader, split);
        return false;
    }
    Piece piece = deem_piece_of(reader, &surplus);
    deem_piece_report(reader, piece, RULE_SYNTAX,
                      "put quotes around a cell that holds the separator, or give this column a "
                      "header",
                      "`%s` lies beyond the header's last column", deem_piece_shown(reader, piece));
    return false;
}

/* A row that is being read. Each array has room for every declared column. */
typedef struct Draft {
    TreeEntry *entries;
    uint32_t count;
    KeyedValues *keyed; /* of each entry */
    uint32_t *entry_of; /* each declared column's, if that entry has its name */
} Draft;

static uint32_t keyed_entry(SheetReader *reader, Draft *draft, const RowWalk *walk) {
    uint32_t *index = &draft->entry_of[walk->header->declared];
    if (*index < draft->count && draft->entries[*index].key.text == walk->header->name.text) {
        return *index;
    }
    Piece piece = {&walk->cell, written(reader, &walk->cell)};
    *index = draft->count++;
    draft->entries[*index] =
        (TreeEntry){walk->header->name, deem_piece_tree(reader, piece, TREE_MAPPING)};
    draft->keyed[*index].count = 0;
    return *index;
}

static void read_cell(SheetReader *reader, Draft *draft, const RowWalk *walk) {
    const Header *header = walk->header;
    const SheetColumn *column = column_of(reader, header);
    if (!column->is_keyed) {
        draft->entries[draft->count++] =
            (TreeEntry){header->name, deem_cell_value(reader, &walk->cell, column->type)};
        return;
    }
    uint32_t index = keyed_entry(reader, draft, walk);
    if (header->key.kind == TREE_SCALAR) {
        TreeEntry entry = {header->key, deem_cell_value(reader, &walk->cell, column->type)};
        ARENA_PUSH(reader->arena, draft->keyed[index], entry);
    } else if (!deem_cell_keyed_values(reader, &walk->cell, column->type, &draft->keyed[index])) {
        draft->entries[index].value.incomplete = true;
    }
}

/* `seen` is empty before and after. */
static void keep_keyed(SheetReader *reader, Map *seen, Tree *mapping, KeyedValues values) {
    uint32_t count = 0;
    EACH (const TreeEntry, entry, values) {
        uint64_t name = name_of(entry->key.text, entry->key.length);
        if (map_get(seen, name) == NO_INDEX) {
            deem_map_put(reader->arena, seen, name, 0);
            values.items[count++] = *entry;
            continue;
        }
        Diagnostic *found = deem_report(reader->diagnostics, RULE_DUPLICATE_KEY, entry->value.place,
                                        "`%s` is given twice for this row", entry->key.text);
        deem_report_help(reader->diagnostics, found, "remove one of them");
    }
    values.count = count;
    EACH (const TreeEntry, entry, values) {
        deem_map_remove(seen, name_of(entry->key.text, entry->key.length));
    }
    ARENA_KEEP(reader->arena, mapping->mapping, values);
}

/* `log: 1, plank: 3` without quotes leaves `plank: 3` in a column that is passed over. */
static void check_not_spilt(SheetReader *reader, const Cell *cell) {
    const Piece piece = deem_piece_of(reader, cell);
    size_t colon = 0;
    while (colon < piece.text.length && is_word_byte(piece.text.text[colon])) colon++;
    CellNumber number;
    if (!colon || colon == piece.text.length || piece.text.text[colon] != ':' ||
        !deem_cell_number(piece_within(piece, colon + 1, piece.text.length).text, &number))
        return;
    deem_piece_report(reader, piece, RULE_SYNTAX,
                      "put quotes around both cells as one, or reword this one if it is a note",
                      "`%s` looks like a part of the cell before it",
                      deem_piece_shown(reader, piece));
}

static Tree read_cells(SheetReader *reader, RowWalk *walk, Draft *draft, Map *seen, Tree row) {
    draft->count = 0;
    bool may_spill = false;
    while (step(reader, walk)) {
        const bool is_filled = !cell_is_empty(&walk->cell);
        if (may_spill && is_filled && !walk->header) check_not_spilt(reader, &walk->cell);
        may_spill = is_filled && walk->header && reader->body.separator == ',' &&
                    column_of(reader, walk->header)->is_keyed &&
                    walk->header->key.kind != TREE_SCALAR;
        if (!walk->header || !is_filled) continue;
        deem_cell_note(reader, &walk->cell);
        read_cell(reader, draft, walk);
        row.span.end = walk->cell.span.end;
    }
    for (uint32_t i = 0; i < draft->count; i++) {
        Tree *value = &draft->entries[i].value;
        if (value->kind == TREE_MAPPING) keep_keyed(reader, seen, value, draft->keyed[i]);
    }
    row.mapping.items = arena_copy(reader->arena, draft->entries, draft->count, sizeof(TreeEntry));
    row.mapping.count = draft->count;
    return row;
}

/* Passes the rest of a row, and tells whether it has a value. */
static bool pass_row(const SheetReader *reader, RowWalk *walk) {
    bool has_value = false;
    while (step(reader, walk)) has_value |= is_read(walk);
    return has_value;
}

/* Broken if the row has none. */
static Tree read_name(SheetReader *reader, RowWalk *walk, Tree *rows) {
    step(reader, walk);
    Cell first = walk->cell;
    Tree name = {0};
    if (!cell_is_empty(&first)) {
        deem_cell_note(reader, &first);
        name = deem_cell_value(reader, &first, DEEM_ENUM);
        if (name.kind == TREE_SCALAR) return name;
    }
    if (pass_row(reader, walk) && cell_is_empty(&first)) {
        deem_piece_report(reader, deem_piece_of(reader, &first), RULE_MISSING_VALUE,
                          "name each row in the first column, or empty its other cells",
                          "the row's name is missing");
        rows->incomplete = true;
    }
    rows->incomplete |= !cell_is_empty(&first);
    return name;
}

static Tree read_rows(SheetReader *reader, const Survey *survey) {
    Arena *arena = reader->arena;
    uint32_t most = reader->columns.count;
    Draft draft = {ARENA_RAW(arena, TreeEntry, most), 0, ARENA_NEW(arena, KeyedValues, most),
                   ARENA_NEW(arena, uint32_t, most)};
    Map seen = {0};
    Tree rows = {.kind = TREE_MAPPING,
                 .style = STYLE_CELL,
                 .place = {reader->file->index, 1, 1, 0},
                 .span = {0, reader->file->length}};
    TreeEntry *entries = ARENA_RAW(arena, TreeEntry, survey->rows);
    rows.mapping.items = entries;
    ARENA_RESERVE(arena, reader->sheet.cells, (size_t)reader->sheet.cells.count + survey->values);
    for (CellCursor cursor = reader->body; cursor_has_row(&cursor);) {
        bool is_sound = is_aligned(reader, cursor, survey);
        RowWalk walk = {&cursor};
        Tree name = read_name(reader, &walk, &rows);
        if (name.kind == TREE_BROKEN) continue;
        Tree row = {.kind = TREE_MAPPING,
                    .style = STYLE_CELL,
                    .incomplete = !is_sound,
                    .place = name.place,
                    .span = name.span};
        if (!is_sound) pass_row(reader, &walk);
        entries[rows.mapping.count++] =
            (TreeEntry){name, read_cells(reader, &walk, &draft, &seen, row)};
    }
    return rows;
}

Sheet deem_sheet_read(Arena *arena, const SourceFile *file, SheetColumns columns,
                      deem_diagnostics *diagnostics) {
    SheetReader reader = {arena, diagnostics, file, columns, {file}};
    EACH (const SheetColumn, column, columns) reader.may_leave_out_z |= column->may_leave_out_z;
    if (file->root->kind == TREE_BROKEN || !deem_header_read(&reader)) return reader.sheet;
    Survey survey = {.narrowest = UINT32_MAX};
    for (CellCursor cursor = reader.body; cursor_has_row(&cursor);) {
        if (!survey_row(&reader, &cursor, &survey)) return reader.sheet;
    }
    Tree rows = read_rows(&reader, &survey);
    reader.sheet.rows = arena_copy(arena, &rows, 1, sizeof rows);
    return reader.sheet;
}
