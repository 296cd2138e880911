#include "document/tree.h"

#include "document/characters.h"

bool deem_tree_is_null(const Tree *tree) {
    if (tree->kind != TREE_SCALAR) return false;
    if (tree->style != STYLE_PLAIN) return tree->style == STYLE_JSON_NULL;
    return !tree->length || tree_is(tree, "~") || spells(tree->text, tree->length, "null");
}

const TreeEntry *deem_tree_find(const Tree *tree, const char *key) {
    if (tree->kind != TREE_MAPPING) return NULL;
    EACH (const TreeEntry, entry, tree->mapping) {
        if (tree_is(&entry->key, key)) return entry;
    }
    return NULL;
}

static void copy_parts(Arena *arena, Tree *tree, uint32_t file) {
    tree->place.file = file;
    if (tree->kind == TREE_SCALAR) {
        tree->text = deem_arena_text(arena, tree->text, tree->length);
    } else if (tree->kind == TREE_LIST) {
        Tree *items = arena_copy(arena, tree->list.items, tree->list.count, sizeof *items);
        tree->list.items = items;
        for (uint32_t i = 0; i < tree->list.count; i++) copy_parts(arena, &items[i], file);
    } else if (tree->kind == TREE_MAPPING) {
        TreeEntry *entries =
            arena_copy(arena, tree->mapping.items, tree->mapping.count, sizeof *entries);
        tree->mapping.items = entries;
        for (uint32_t i = 0; i < tree->mapping.count; i++) {
            copy_parts(arena, &entries[i].key, file);
            copy_parts(arena, &entries[i].value, file);
        }
    }
}

Tree deem_tree_copy(Arena *arena, const Tree *tree, uint32_t file) {
    Tree copy = *tree;
    copy_parts(arena, &copy, file);
    return copy;
}

/* Follows a scalar as it was written and as it was read, side by side. */
typedef struct Pairing {
    const char *written, *read;
    uint32_t written_at, written_end, read_at;
    char quote;
} Pairing;

static uint32_t escape_size(const char *escape, char first_read) {
    switch (escape[1]) {
    case 'x': return 4;
    case 'u': return utf8_size(first_read) == 4 ? 12 : 6;
    case 'U': return 10;
    default: return 1 + utf8_size(escape[1]);
    }
}

/* Passes what was written but left nothing to read: indentation and escaped line breaks. */
static void pass_layout(Pairing *pairing) {
    char read = pairing->read[pairing->read_at];
    for (bool escaped = false; pairing->written_at < pairing->written_end; pairing->written_at++) {
        const char *written = pairing->written + pairing->written_at;
        if (pairing->quote == '"' && written[0] == '\\' && is_line_end(written[1])) {
            escaped = true;
        } else if (!is_white(*written) || (is_white(read) && !escaped)) {
            return;
        }
    }
}

static uint32_t follow_to(Pairing *pairing, uint32_t target) {
    while (pairing->read_at < target) {
        pass_layout(pairing);
        if (pairing->written_at >= pairing->written_end) break;
        const char *written = pairing->written + pairing->written_at;
        char read = pairing->read[pairing->read_at];
        if (pairing->quote == '"' && *written == '\\') {
            pairing->written_at += escape_size(written, read);
            pairing->read_at += utf8_size(read);
        } else {
            bool doubled = pairing->quote == '\'' && *written == '\'';
            if (is_white(*written) || !is_white(read)) pairing->written_at += 1u + doubled;
            pairing->read_at++;
        }
    }
    return MIN(pairing->written_at, pairing->written_end);
}

static Pairing pairing_of(const SourceFile *file, const Tree *scalar) {
    Pairing pairing = {file->text, scalar->text, scalar->span.start, scalar->span.end};
    char first = file->text[scalar->span.start];
    if (scalar->style == STYLE_BLOCK) {
        while (pairing.written_at < pairing.written_end && file->text[pairing.written_at] != '\n') {
            pairing.written_at++;
        }
    } else if (is_one_of(first, "\"'") && scalar->span.end - scalar->span.start >= 2 &&
               !tree_is_in_sheet(scalar)) {
        pairing.quote = first;
        pairing.written_at++;
        pairing.written_end--;
    }
    return pairing;
}

Span deem_tree_inner_span(const SourceFile *file, const Tree *scalar, uint32_t start,
                          uint32_t length) {
    if (scalar->kind != TREE_SCALAR) return scalar->span;
    start = MIN(start, scalar->length);
    length = MIN(length, scalar->length - start);
    Pairing pairing = pairing_of(file, scalar);
    if (scalar->style != STYLE_BLOCK &&
        pairing.written_end - pairing.written_at == scalar->length &&
        !memcmp(file->text + pairing.written_at, scalar->text, scalar->length)) {
        return (Span){pairing.written_at + start, pairing.written_at + start + length};
    }
    if (tree_is_in_sheet(scalar)) return scalar->span;
    follow_to(&pairing, start);
    pass_layout(&pairing);
    uint32_t first = MIN(pairing.written_at, pairing.written_end);
    return (Span){first, follow_to(&pairing, start + length)};
}

Place deem_tree_inner_place(const SourceFile *file, const Tree *scalar, uint32_t start,
                            uint32_t length) {
    if (scalar->kind != TREE_SCALAR || !scalar->length || !file->length) return scalar->place;
    Position known = {scalar->span.start, scalar->place.line, scalar->place.column};
    return deem_source_place_after(file, &known, deem_tree_inner_span(file, scalar, start, length));
}
