#include "document/soundness.h"

#include "base/utf8.h"

/* Counts lines and columns the slow way. */
bool is_placed_rightly(const SourceFile *file, const Tree *tree) {
    if (tree->span.start > tree->span.end || tree->span.end > file->length) return false;
    uint32_t line = 1;
    uint32_t column = 1;
    for (uint32_t at = 0; at < tree->span.start; at += utf8_size(file->text[at])) {
        line += file->text[at] == '\n';
        column = file->text[at] == '\n' ? 1 : column + 1;
    }
    bool is_empty = tree->span.start == tree->span.end;
    if (!is_empty && (tree->place.line != line || tree->place.column != column)) return false;
    if (tree->kind == TREE_LIST) {
        EACH (const Tree, item, tree->list) {
            if (!is_placed_rightly(file, item)) return false;
        }
    } else if (tree->kind == TREE_MAPPING) {
        EACH (const TreeEntry, entry, tree->mapping) {
            if (!is_placed_rightly(file, &entry->key)) return false;
            if (!is_placed_rightly(file, &entry->value)) return false;
        }
    } else if (tree->kind == TREE_SCALAR) {
        Span inner = deem_tree_inner_span(file, tree, tree->length / 2, tree->length);
        return strlen(tree->text) == tree->length && inner.start >= tree->span.start &&
               inner.start <= inner.end && inner.end <= tree->span.end;
    }
    return true;
}

bool is_utf8(const char *text) {
    uint32_t point;
    for (uint32_t size; *text; text += size) {
        size = utf8_read(text, 4, &point);
        if (!size) return false;
    }
    return true;
}

static bool has_broken_part(const Tree *tree) {
    if (tree->kind == TREE_LIST) {
        EACH (const Tree, item, tree->list) {
            if (has_broken_part(item)) return true;
        }
    } else if (tree->kind == TREE_MAPPING) {
        EACH (const TreeEntry, entry, tree->mapping) {
            if (has_broken_part(&entry->value)) return true;
        }
    }
    return tree->kind == TREE_BROKEN;
}

const char *fault_of(Reading *reading) {
    if (reading->status != DEEM_OK && reading->status != DEEM_ERROR_DEFINITIONS) return "status";
    const SourceFile *file = reading->project.files.items;
    if (!is_placed_rightly(file, file->root)) return "a part is misplaced";
    if (has_broken_part(file->root) && !diagnostics_errors(reading->diagnostics)) {
        return "a part is broken without an error";
    }
    EACH (Diagnostic *, finding, reading->diagnostics->findings) {
        if (!(*finding)->at.place.line || !(*finding)->at.place.column) return "no place";
        if (!*(*finding)->message || !*(*finding)->help) return "no message or no help";
        if (!is_utf8((*finding)->message)) return "a message is not UTF-8";
    }
    return is_utf8(findings_of(reading)) ? NULL : "the rendering is not UTF-8";
}
