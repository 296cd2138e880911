#include "loader/sections/sheets.h"

#include "base/hash.h"
#include "document/sheet/words.h"
#include "loader/core/enumerations.h"

_Static_assert((int)SHEET_ROW_LIMIT == (int)MAX_TABLE_ROWS, "a sheet holds one table");

/* Null if an error, such as a repeated key, kept the project from looking for it. */
static const SheetUse *use_of(const Loader *loader, const Tree *from) {
    EACH (const SheetUse, use, loader->project->sheets) {
        if (use->from->text == from->text) return use;
    }
    return NULL;
}

const SourceFile *deem_named_file(Loader *loader, const Tree *from) {
    deem_spend(loader, loader->project->sheets.count, from->place);
    const SheetUse *use = use_of(loader, from);
    if (!use) return NULL;
    if (use->problem) {
        Diagnostic *found = REPORT(loader, RULE_UNREADABLE, from->place, "cannot read `%s`: %s",
                                   from->text, use->problem);
        HELP(loader, found, "%s", use->help);
        return NULL;
    }
    return &loader->project->files.items[use->file];
}

const Tree *deem_sheet_rows(Loader *loader, const Tree *from, const SheetColumn *columns,
                            uint32_t count) {
    const SourceFile *file = deem_named_file(loader, from);
    if (!file) return NULL;
    /* Many tables may name one sheet. */
    deem_spend(loader, (uint64_t)file->length * 4, from->place);
    Sheet sheet =
        deem_sheet_read(loader->arena, file, (SheetColumns){columns, count}, loader->diagnostics);
    if (sheet.is_past_limit) deem_loader_stop(loader);
    ARENA_PUSH(loader->arena, loader->sheets, sheet);
    return sheet.rows;
}

static uint64_t loose_key(uint32_t enumeration, const char *text) {
    return hash_add(deem_header_key((Letters){text, strlen(text)}), enumeration);
}

/* So that a slip in `needs.iron ore` is an unknown name, and no error of syntax. */
static const char *with_underscores(Loader *loader, const Tree *key) {
    deem_spend(loader, key->length, key->place);
    char *text = deem_arena_text(loader->arena, key->text, key->length);
    for (char *at = text; (at = strpbrk(at, " \t\r\n")); at++) *at = '_';
    return text;
}

Tree deem_sheet_key(Loader *loader, const Variable *column, const Tree *key) {
    uint32_t enumeration = column->key_enumeration;
    if (key->style != STYLE_HEADER || column->key_type != DEEM_ENUM ||
        enum_position(loader, enumeration, name_in(key).handle) != NO_INDEX) {
        return *key;
    }
    Labels rows = enum_values(loader, enumeration);
    Map *positions = &loader->loose_row_positions;
    if (map_get(positions, loose_key(enumeration, rows.items->text)) == NO_INDEX) {
        for (uint32_t i = rows.count; i--;) {
            deem_map_put(loader->arena, positions, loose_key(enumeration, rows.items[i].text), i);
        }
    }
    uint32_t position = map_get(positions, loose_key(enumeration, key->text));
    Tree spelt = *key;
    spelt.text = position == NO_INDEX ? with_underscores(loader, key) : rows.items[position].text;
    spelt.length = (uint32_t)strlen(spelt.text);
    return spelt;
}

void deem_name_sheet_cells(Loader *loader) {
    EACH (const Sheet, sheet, loader->sheets) deem_sheet_name_cells(sheet, loader->diagnostics);
}
