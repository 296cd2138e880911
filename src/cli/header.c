/* A project's names as C constants, so that the compiler finds a name that is gone. */
#include <stdlib.h>

#include "base/attempt.h"
#include "base/hash.h"
#include "cli/output.h"
#include "document/characters.h"
#include "loader/load.h"

/* The kinds that the C API takes or gives the names of. */
static const struct {
    SymbolKind kind;
    const char *word, *heading;
} groups[] = {
    {SYMBOL_VARIABLE, "VARIABLE", "Variables"},
    {SYMBOL_ENUM_VALUE, "VALUE", "Enum values"},
    {SYMBOL_SENSOR, "SENSOR", "Sensors"},
    {SYMBOL_TAG, "TAG", "Tags"},
    {SYMBOL_ENTITY, "ENTITY", "Named entities"},
    {SYMBOL_ACTION, "ACTION", "Actions"},
    {SYMBOL_GOAL, "GOAL", "Goals"},
    {SYMBOL_AGENT, "AGENT", "Agent types"},
    {SYMBOL_MAP, "MAP", "Influence maps"},
    {SYMBOL_PROFILE, "PROFILE", "Profiles"},
    {SYMBOL_LEVEL, "LEVEL", "Levels"},
    {SYMBOL_SCENARIO, "SCENARIO", "Scenarios"},
    {SYMBOL_METHOD, "METHOD", "Methods"},
    {SYMBOL_HANDLER, "HANDLER", "Handlers"},
    {SYMBOL_SIGNAL, "SIGNAL", "Signals"},
    {SYMBOL_TABLE, "TABLE", "Tables"},
};

typedef struct Macro {
    const char *spelling, *text;
    const char *path; /* the text, after its table if it has one */
} Macro;

typedef ARRAY(Macro) Macros;

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

/* Not every compiler takes letters beyond ASCII, so those go by their numbers. */
static const char *spell_upper(Arena *arena, const char *text) {
    Writer writer = deem_growing_writer(arena);
    for (const char *at = text; *at; at += utf8_size(*at)) {
        bool is_hump = at > text && is_lower(at[-1]) && is_ascii_letter(*at) && !is_lower(*at);
        if (is_hump) deem_write(&writer, "_");
        if (utf8_size(*at) > 1) {
            deem_write_format(&writer, "u%04X", (unsigned)utf8_first(at));
        } else {
            deem_write_format(&writer, "%c", is_lower(*at) ? *at - 'a' + 'A' : *at);
        }
    }
    return writer.buffer;
}

static int compare_macros(const void *left, const void *right) {
    const Macro *a = left;
    const Macro *b = right;
    int order = strcmp(a->spelling, b->spelling);
    return order ? order : strcmp(a->path, b->path);
}

static bool is_row(const Model *model, const Symbol *symbol) {
    return symbol->kind == SYMBOL_ENUM_VALUE && symbol->owner < model->enumerations.count &&
           model->enumerations.items[symbol->owner].is_of_table;
}

static Macros macros_of(Arena *arena, const Load *load, SymbolKind kind) {
    Texts texts = {0};
    for (uint32_t i = 0; kind == SYMBOL_VARIABLE && i < BUILT_IN_VARIABLES; i++) {
        ARENA_PUSH(arena, texts, load->model->variables.items[i].label.text);
    }
    EACH (const Symbol, symbol, load->symbols) {
        SymbolKind listed_as = symbol->kind == SYMBOL_SPAWNED ? SYMBOL_ENTITY : symbol->kind;
        if (listed_as == kind && !is_row(load->model, symbol))
            ARENA_PUSH(arena, texts, symbol->text);
    }
    Macros macros = {0};
    Map seen = {0};
    EACH (const char *, text, texts) {
        deem_name name = deem_name_of(*text);
        if (map_get(&seen, name) != NO_INDEX) continue;
        deem_map_put(arena, &seen, name, 0);
        ARENA_PUSH(arena, macros, (Macro){spell_upper(arena, *text), *text, *text});
    }
    return macros;
}

/* It is named after its table too, so that it goes when that table loses it. */
static Macro macro_in(Arena *arena, const DataTable *table, const Label *part) {
    return (Macro){deem_arena_format(arena, "%s_%s", spell_upper(arena, table->label.text),
                                     spell_upper(arena, part->text)),
                   part->text, deem_arena_format(arena, "%s.%s", table->label.text, part->text)};
}

static Macros row_macros(Arena *arena, const Model *model) {
    Macros macros = {0};
    if (model->tables.count) ARENA_PUSH(arena, macros, (Macro){"NONE", "none", "none"});
    EACH (const DataTable, table, model->tables) {
        Labels rows = model->enumerations.items[table->enumeration].values;
        for (uint32_t row = 1; row < rows.count; row++)
            ARENA_PUSH(arena, macros, macro_in(arena, table, &rows.items[row]));
    }
    return macros;
}

static Macros column_macros(Arena *arena, const Model *model) {
    Macros macros = {0};
    EACH (const TableColumn, column, model->columns) {
        ARENA_PUSH(arena, macros,
                   macro_in(arena, &model->tables.items[column->table], &column->declared.label));
    }
    return macros;
}

static bool is_spelled_like(Macros macros, uint32_t index, uint32_t other) {
    return other < macros.count &&
           !strcmp(macros.items[index].spelling, macros.items[other].spelling);
}

static void write_macros(Writer *writer, const char *stem, Macros macros) {
    for (uint32_t i = 0; i < macros.count; i++) {
        const Macro *macro = &macros.items[i];
        deem_write_format(writer, "#define %s%s", stem, macro->spelling);
        /* Neither of `moveTo` and `move_to` keeps the short name, which would change its meaning
         * when the other is added. */
        if (is_spelled_like(macros, i, i - 1) || is_spelled_like(macros, i, i + 1)) {
            deem_write_format(writer, "_x%08llX",
                              (unsigned long long)(scramble(deem_name_of(macro->path)) >> 32));
        }
        deem_write_format(writer, " UINT64_C(0x%016llx) /* %s */\n",
                          (unsigned long long)deem_name_of(macro->text), macro->text);
    }
}

typedef struct Header {
    Writer writer;
    const char *prefix;
    Load load;
} Header;

static void write_group(Header *header, const char *word, const char *heading, Macros macros) {
    Writer *writer = &header->writer;
    if (!macros.count) return;
    qsort(macros.items, macros.count, sizeof(Macro), compare_macros);
    deem_write_format(writer, "\n/* %s. */\n", heading);
    write_macros(writer, deem_arena_format(writer->arena, "%s_%s_", header->prefix, word), macros);
}

static void write_header(void *context) {
    Header *header = context;
    Writer *writer = &header->writer;
    deem_write_format(writer,
                      "/* Written by `deem header`. Each constant is the deem_name of the text "
                      "beside it. */\n"
                      "#ifndef %s_NAMES_H\n#define %s_NAMES_H\n\n#include <stdint.h>\n",
                      header->prefix, header->prefix);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        write_group(header, groups[i].word, groups[i].heading,
                    macros_of(writer->arena, &header->load, groups[i].kind));
    }
    write_group(header, "ROW", "Rows", row_macros(writer->arena, header->load.model));
    write_group(header, "COLUMN", "Columns", column_macros(writer->arena, header->load.model));
    deem_write(writer, "\n#endif\n");
}

static bool is_c_name(const char *text) {
    for (const char *at = text; *at; at++) {
        if (!is_word_byte(*at) || (unsigned char)*at >= 0x80) return false;
    }
    return is_ascii_letter(*text);
}

ExitCode deem_command_header(Session *session) {
    const char *prefix = session_flag(session, FLAG_PREFIX)->text;
    if (prefix && !is_c_name(prefix)) {
        deem_complain(session, "--prefix takes a letter and then letters, digits or `_`, not `%s`",
                      prefix);
        return EXIT_USAGE;
    }
    if (!deem_spares_inputs(session, FLAG_OUTPUT)) return EXIT_USAGE;
    const char *path = session->arguments.operands.items[0];
    ExitCode code = deem_session_open(session, path);
    if (code != EXIT_OK) return code;

    /* A model does not keep its symbols. */
    Header header = {deem_growing_writer(&session->arena), prefix ? prefix : "AI"};
    deem_status status = deem_session_load(session, path, DEEM_LOAD_ALLOW_UNBOUND, &header.load);
    if (!status && !deem_attempt(&session->arena, write_header, &header))
        status = DEEM_ERROR_MEMORY;
    deem_load_close(&header.load);
    if (!status) return deem_deliver(session, header.writer.buffer);
    deem_complain(session, "cannot load `%s`: %s", path, deem_status_text(status));
    return EXIT_USAGE;
}
