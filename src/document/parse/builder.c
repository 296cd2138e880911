#include "document/parse/builder.h"

#include "base/hash.h"

enum { SCALARS_BETWEEN_PAUSES = 128 };

Tree deem_builder_scalar(Builder *builder, TreeStyle style, Span span, const char *text,
                         size_t length) {
    const SourceFile *file = builder->reader->file;
    Span shown = span;
    if (span.start == span.end && span.start && is_one_of(file->text[span.start - 1], ":-")) {
        shown.start--;
    }
    Tree scalar = {.kind = TREE_SCALAR, .style = (uint8_t)style, .span = span};
    scalar.place = deem_source_place_after(file, &builder->last, shown);
    LoadMeter *meter = builder->reader->meter;
    if (meter) meter->place = scalar.place;
    if (++builder->scalars % SCALARS_BETWEEN_PAUSES == 0)
        meter_pause(meter, builder->reader->arena);
    scalar.text = deem_arena_text(builder->reader->arena, text, length);
    scalar.length = (uint32_t)length;
    return scalar;
}

void deem_builder_make_room(Builder *builder) {
    Reader *reader = builder->reader;
    GROW_GENTLY(reader->arena, reader->parts, builder->pending.count + 1);
    builder->pending.items = reader->parts.items;
    builder->pending.room = reader->parts.room;
}

void deem_builder_open(Builder *builder, TreeKind kind, TreeStyle style, uint32_t start) {
    Tree tree = {.kind = (uint8_t)kind, .style = (uint8_t)style, .span = {start, start}};
    tree.place = deem_source_place_after(builder->reader->file, &builder->last, tree.span);
    builder->frames[builder->depth++] = (Frame){tree, builder->pending.count};
}

/* The keys of one mapping. A few are searched in turn, and more are hashed. */
enum { FEW_KEYS = 8 };

typedef struct KeySet {
    const Tree *few[FEW_KEYS];
    uint32_t count;
    const Tree **slots;
    size_t mask;
} KeySet;

static void start_keys(Arena *arena, KeySet *set, size_t most) {
    *set = (KeySet){0};
    if (most <= FEW_KEYS) return;
    size_t room = FEW_KEYS;
    while (room < most * 2) room *= 2;
    set->slots = ARENA_NEW(arena, const Tree *, room);
    set->mask = room - 1;
}

static bool same_text(const Tree *a, const Tree *b) {
    return a->length == b->length && !memcmp(a->text, b->text, a->length);
}

/* Adds the key, or returns the earlier one with its text. */
static const Tree *add_key(KeySet *set, const Tree *key) {
    if (!set->slots) {
        for (uint32_t i = 0; i < set->count; i++) {
            if (same_text(set->few[i], key)) return set->few[i];
        }
        set->few[set->count++] = key;
        return NULL;
    }
    size_t at = (size_t)scramble(name_of(key->text, key->length)) & set->mask;
    for (; set->slots[at]; at = (at + 1) & set->mask) {
        if (same_text(set->slots[at], key)) return set->slots[at];
    }
    set->slots[at] = key;
    return NULL;
}

static bool is_merge_key(const Tree *key) {
    return key->style == STYLE_PLAIN && tree_is(key, "<<");
}

/* The value of `<<` is one mapping or a list of them. */
static const Tree *merged_parts(const Tree *value, uint32_t *count) {
    *count = value->kind == TREE_LIST ? value->list.count : 1;
    return value->kind == TREE_LIST ? value->list.items : value;
}

static size_t most_entries(const Tree *parts, uint32_t count) {
    size_t most = count / 2;
    for (uint32_t i = 0; i < count; i += 2) {
        if (!is_merge_key(&parts[i])) continue;
        uint32_t merged_count;
        const Tree *merged = merged_parts(&parts[i + 1], &merged_count);
        for (uint32_t j = 0; j < merged_count; j++) {
            if (merged[j].kind == TREE_MAPPING) most += merged[j].mapping.count;
        }
    }
    return most;
}

static void report_duplicate(Builder *builder, const Tree *key, const Tree *first) {
    deem_diagnostics *list = builder->reader->diagnostics;
    Diagnostic *finding = deem_report(list, RULE_DUPLICATE_KEY, key->place, "`%.*s` is given twice",
                                      deem_whole_length(key->text, 200), key->text);
    deem_report_related(list, finding, first->place, "it is first given here");
    deem_report_help(list, finding, "join the two, or remove or rename one");
    /* A second section of one name takes its definitions with it. */
    if (!builder->depth) builder->reader->incomplete = true;
}

/* Breaks every written key that cannot be kept. */
static void check_keys(Builder *builder, Tree *mapping, Tree *parts, uint32_t count, KeySet *keys) {
    for (uint32_t i = 0; i < count; i += 2) {
        Tree *key = &parts[i];
        if (key->kind == TREE_SCALAR) {
            const Tree *first = is_merge_key(key) ? NULL : add_key(keys, key);
            if (!first) continue;
            report_duplicate(builder, key, first);
        } else {
            mapping->incomplete = true;
            if (key->kind == TREE_BROKEN) continue;
            deem_reader_report(builder->reader, key->span,
                               (Mistake){RULE_SYNTAX, "a list or mapping cannot be a key",
                                         "remove the extra brackets, or put the key in quotes"});
        }
        *key = broken_at(key);
    }
}

static void merge(Builder *builder, Tree *mapping, TreeEntry *entries, const Tree *key,
                  KeySet *keys) {
    uint32_t count;
    const Tree *merged = merged_parts(key + 1, &count);
    for (const Tree *part = merged; part != merged + count; part++) {
        mapping->incomplete |= part->incomplete || part->kind != TREE_MAPPING;
        if (part->kind == TREE_BROKEN) continue;
        if (part->kind != TREE_MAPPING) {
            deem_reader_report(builder->reader, key->span,
                               (Mistake){RULE_SYNTAX, "`<<` can only merge mappings",
                                         "write `<<: *name`, where `&name` marks a mapping"});
            continue;
        }
        EACH (const TreeEntry, entry, part->mapping) {
            if (add_key(keys, &entry->key)) continue;
            TreeEntry *copy = &entries[mapping->mapping.count++];
            *copy = *entry;
            copy->key.aliased = copy->value.aliased = true;
        }
    }
}

static void fill_mapping(Builder *builder, Tree *mapping, Tree *parts, uint32_t count) {
    Reader *reader = builder->reader;
    size_t most = most_entries(parts, count);
    TreeEntry *entries = ARENA_RAW(reader->arena, TreeEntry, most);
    mapping->mapping.items = entries;
    mapping->mapping.count = 0;
    ArenaMark mark = arena_mark(&reader->scratch);
    KeySet keys;
    start_keys(&reader->scratch, &keys, most);
    check_keys(builder, mapping, parts, count, &keys);
    for (uint32_t i = 0; i < count; i += 2) {
        if (is_merge_key(&parts[i])) {
            merge(builder, mapping, entries, &parts[i], &keys);
        } else if (parts[i].kind == TREE_SCALAR) {
            entries[mapping->mapping.count++] = (TreeEntry){parts[i], parts[i + 1]};
        }
    }
    arena_rewind(&reader->scratch, mark);
}

Tree deem_builder_close(Builder *builder, uint32_t end) {
    const Frame *frame = &builder->frames[--builder->depth];
    Tree tree = frame->tree;
    tree.span.end = MAX(end, tree.span.start);
    Position start = {tree.span.start, tree.place.line, tree.place.column};
    tree.place = deem_source_place_after(builder->reader->file, &start, tree.span);
    uint32_t count = builder->pending.count - frame->first;
    Tree *parts = count ? builder->pending.items + frame->first : NULL;
    if (tree.kind == TREE_MAPPING) {
        fill_mapping(builder, &tree, parts, count);
    } else {
        tree.list.items = arena_copy(builder->reader->arena, parts, count, sizeof *parts);
        tree.list.count = count;
    }
    builder->pending.count = frame->first;
    return tree;
}

/* All that the documents of a file give for one key. */
typedef ARRAY(const TreeEntry *) Section;

static bool adds_to(const Tree *value, const Tree *first) {
    if (value->kind != first->kind) return false;
    return value->kind == TREE_MAPPING || (value->kind == TREE_SCALAR && same_text(value, first));
}

static void add_section(Builder *builder, const Section *section) {
    const TreeEntry *first = section->items[0];
    EACH (const TreeEntry *, entry, *section) {
        if (deem_tree_is_null(&first->value)) first = *entry;
    }
    builder_add(builder, first->key);
    bool is_mapping = first->value.kind == TREE_MAPPING;
    if (is_mapping) deem_builder_open(builder, TREE_MAPPING, STYLE_BLOCK, first->value.span.start);
    EACH (const TreeEntry *, entry, *section) {
        const Tree *value = &(*entry)->value;
        if (deem_tree_is_null(value)) continue;
        builder->reader->incomplete |= value->incomplete;
        if (*entry != first && !adds_to(value, &first->value)) {
            report_duplicate(builder, &(*entry)->key, &first->key);
            builder->reader->incomplete = true;
        } else if (is_mapping) {
            EACH (const TreeEntry, definition, value->mapping) {
                builder_add(builder, definition->key);
                builder_add(builder, definition->value);
            }
        }
    }
    Tree joined = is_mapping ? deem_builder_close(builder, first->value.span.end) : first->value;
    builder_add(builder, joined);
}

static Tree join_documents(Builder *builder) {
    Reader *reader = builder->reader;
    ARRAY(Section) sections = {0};
    Map index = {0};
    EACH (const Tree, document, builder->pending) {
        reader->incomplete |= document->incomplete || document->kind != TREE_MAPPING;
        if (document->kind == TREE_BROKEN) continue;
        if (document->kind != TREE_MAPPING) {
            deem_reader_report(reader, document->span,
                               (Mistake){RULE_TYPE_MISMATCH,
                                         "each document of a file must be a mapping of sections",
                                         "remove the `---`, or start a section after it"});
            continue;
        }
        EACH (const TreeEntry, entry, document->mapping) {
            uint64_t name = name_of(entry->key.text, entry->key.length);
            if (map_get(&index, name) == NO_INDEX) {
                deem_map_put(&reader->scratch, &index, name, sections.count);
                ARENA_PUSH(&reader->scratch, sections, (Section){0});
            }
            Section *section = &sections.items[map_get(&index, name)];
            ARENA_PUSH(&reader->scratch, *section, entry);
        }
    }
    deem_builder_open(builder, TREE_MAPPING, STYLE_BLOCK, 0);
    EACH (const Section, section, sections) add_section(builder, section);
    return deem_builder_close(builder, reader->file->length);
}

Tree deem_builder_root(Builder *builder) {
    uint32_t count = 0;
    EACH (const Tree, document, builder->pending) {
        if (!deem_tree_is_null(document)) builder->pending.items[count++] = *document;
    }
    builder->pending.count = count;
    return count == 1 ? builder->pending.items[0] : join_documents(builder);
}
