#include "document/reading.h"

#include <stdlib.h>

static Reading last;

void reading_free(void) {
    deem_arena_free(&last.arena);
    deem_diagnostics_destroy(last.diagnostics);
    if (last.ledger.bytes) ck_abort_msg("%zu bytes leaked", last.ledger.bytes);
    memset(&last, 0, sizeof last);
}

static deem_status read_or_run_out(const deem_load_desc *desc) {
    if (ARENA_FAILED(last.escape)) return DEEM_ERROR_MEMORY;
    deem_status status = deem_project_read(&last.arena, desc, last.diagnostics, &last.project);
    project_finish(&last.project, last.diagnostics);
    return status;
}

Reading *read_project(deem_load_desc desc, size_t refused_request) {
    reading_free();
    desc.size = sizeof desc;
    last.ledger.refused_request = refused_request;
    last.arena = (Arena){ledger_allocator(&last.ledger), &last.escape};
    last.diagnostics = deem_diagnostics_create(&last.arena.allocator, &last.escape);
    last.status = last.diagnostics ? read_or_run_out(&desc) : DEEM_ERROR_MEMORY;
    return &last;
}

Reading *read_path(const char *path) {
    return read_project((deem_load_desc){.path = path}, 0);
}

Reading *read_bytes(const char *path, const char *bytes, size_t length) {
    deem_source source = {path, bytes, length};
    return read_project((deem_load_desc){.sources = &source, .source_count = 1}, 0);
}

Reading *read_yaml(const char *text) {
    return read_bytes("a.yaml", text, strlen(text));
}

Reading *read_json(const char *text) {
    return read_bytes("a.json", text, strlen(text));
}

const Tree *root_of(const Reading *reading) {
    if (!reading->project.files.count) ck_abort_msg("no file was read");
    return reading->project.files.items[0].root;
}

static void write_tree(Writer *writer, const Tree *tree) {
    if (tree->kind == TREE_LIST) {
        deem_write(writer, "[");
        EACH (const Tree, item, tree->list) {
            if (item != tree->list.items) deem_write(writer, "|");
            write_tree(writer, item);
        }
        deem_write(writer, "]");
    } else if (tree->kind == TREE_MAPPING) {
        deem_write(writer, "{");
        EACH (const TreeEntry, entry, tree->mapping) {
            if (entry != tree->mapping.items) deem_write(writer, "|");
            deem_write_format(writer, "%s: ", entry->key.text);
            write_tree(writer, &entry->value);
        }
        deem_write(writer, "}");
    } else {
        deem_write(writer, tree->kind == TREE_SCALAR ? tree->text : "<broken>");
    }
}

static Writer writer_for(Reading *reading, size_t length) {
    return deem_writer(ARENA_RAW(&reading->arena, char, length + 1), length + 1);
}

const char *outline_of(Reading *reading) {
    Writer writer = deem_writer(NULL, 0);
    write_tree(&writer, root_of(reading));
    writer = writer_for(reading, writer.length);
    write_tree(&writer, root_of(reading));
    return writer.buffer;
}

const char *findings_of(Reading *reading) {
    Writer writer = writer_for(reading, deem_diagnostics_format(reading->diagnostics, NULL, 0));
    deem_diagnostics_format(reading->diagnostics, writer.buffer, writer.capacity);
    return writer.buffer;
}

const char *places_of(Reading *reading) {
    Writer writer = writer_for(reading, (size_t)reading->diagnostics->findings.count * 50);
    EACH (Diagnostic *, finding, reading->diagnostics->findings) {
        Place place = (*finding)->at.place;
        deem_write_format(&writer, "%s%u:%u %s", writer.length ? ", " : "", place.line,
                          place.column, deem_rule_info((*finding)->rule)->name);
    }
    return writer.buffer;
}

void assert_reads(Reading *reading, const char *outline) {
    ck_assert_msg(!*findings_of(reading), "%.1500s", findings_of(reading));
    ASSERT_OK(reading->status);
    ck_assert_str_eq(outline_of(reading), outline);
    ck_assert(!reading->project.incomplete || root_of(reading)->kind != TREE_MAPPING);
}

void assert_finds(Reading *reading, const char *place, const char *words) {
    ck_assert_msg(!strcmp(places_of(reading), place), "wanted %s (%s), but got\n%.1500s", place,
                  words, findings_of(reading));
    const Diagnostic *finding = reading->diagnostics->findings.items[0];
    ck_assert_msg(strstr(finding->message, words) || strstr(finding->help, words),
                  "wanted \"%s\" in\n%.1500s", words, findings_of(reading));
}

char *repeated(const char *start, const char *middle, size_t count, const char *end) {
    size_t capacity = strlen(start) + strlen(middle) * count + strlen(end) + 1;
    Writer writer = deem_writer(malloc(capacity), capacity);
    deem_write(&writer, start);
    for (size_t i = 0; i < count; i++) deem_write(&writer, middle);
    deem_write(&writer, end);
    return writer.buffer;
}
