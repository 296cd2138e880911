/* Lists, mappings and scalars where they are expected, and what commas do to them in YAML. */
#include "document/characters.h"
#include "loader/core/fields.h"

Diagnostic *deem_report_shape(Loader *loader, const Tree *tree, const char *wanted) {
    if (!is_readable(tree)) return NULL;
    if (tree_is_missing(tree)) {
        Diagnostic *found = REPORT(loader, RULE_MISSING_VALUE, tree->place,
                                   "expected %s here, but found nothing", wanted);
        HELP(loader, found, "write the value, or remove the line");
        return NULL;
    }
    Diagnostic *found =
        tree->kind == TREE_SCALAR
            ? REPORT(loader, RULE_TYPE_MISMATCH, tree->place, "expected %s, but found `%.*s`",
                     wanted, deem_whole_length(tree->text, 80), tree->text)
            : REPORT(loader, RULE_TYPE_MISMATCH, tree->place, "expected %s, but found a %s", wanted,
                     tree->kind == TREE_LIST ? "list" : "mapping");
    if (tree->kind == TREE_LIST) {
        HELP(loader, found, "write it without %s", tree->style == STYLE_BLOCK ? "`- `" : "`[ ]`");
    } else if (tree->kind == TREE_MAPPING) {
        HELP(loader, found, "write one value, and check the colons and the indentation here");
    } else {
        HELP(loader, found, "write %s in its place", wanted);
    }
    return found;
}

bool deem_expect_scalar(Loader *loader, const Tree *tree, const char *wanted) {
    if (tree && tree->kind == TREE_SCALAR && !tree_is_missing(tree)) return true;
    Diagnostic *found = deem_report_shape(loader, tree, wanted);
    if (found && tree->kind == TREE_LIST && tree->list.count > 1)
        HELP(loader, found, "there is room for only one here: choose one, and write it alone");
    return false;
}

static uint64_t size_of(const Tree *tree) {
    return 1 + (tree->kind == TREE_SCALAR ? (uint64_t)tree->length : 0);
}

static bool is_plain(const Tree *tree) {
    return tree->kind == TREE_SCALAR && tree->style == STYLE_PLAIN;
}

/* How many more parentheses it opens than it closes. */
static int64_t balance_of(const Tree *tree) {
    int64_t balance = 0;
    for (uint32_t i = 0; is_plain(tree) && i < tree->length; i++) {
        balance += (tree->text[i] == '(') - (tree->text[i] == ')');
    }
    return balance;
}

static Tree broken_at(const Tree *tree) {
    return (Tree){.place = tree->place, .span = tree->span, .text = ""};
}

/* `first` up to `last` were meant as one scalar. */
static void report_split(Loader *loader, const Tree *first, const Tree *last) {
    const SourceFile *file = &loader->project->files.items[first->place.file];
    Span span = {first->span.start, MAX(last->span.end, first->span.end)};
    Diagnostic *found = REPORT(loader, RULE_YAML_TRAP, deem_source_place(file, span),
                               "inside `[ ]` or `{ }`, YAML splits this at its comma");
    HELP(loader, found, "put it in quotes, or write it on a line of its own without the brackets");
    size_t length = span.end - span.start;
    if (memchr(file->text + span.start, '\'', length)) return;
    deem_report_fix(loader->diagnostics, found, (Span){span.start, span.start}, "'");
    deem_report_fix(loader->diagnostics, found, (Span){span.end, span.end}, "'");
}

/* Each run of items that one call was split into becomes one broken item. */
static Items without_splits(Loader *loader, Items items) {
    Tree *mended = ARENA_RAW(loader->arena, Tree, items.count);
    uint32_t count = 0;
    for (uint32_t first = 0; first < items.count; first++) {
        uint32_t last = first;
        int64_t open = balance_of(&items.items[first]);
        while (open > 0 && last + 1 < items.count) open += balance_of(&items.items[++last]);
        if (open > 0) return items;
        mended[count++] = last == first ? items.items[first] : broken_at(&items.items[first]);
        if (last != first) report_split(loader, &items.items[first], &items.items[last]);
        first = last;
    }
    return (Items){mended, count};
}

Items deem_items(Loader *loader, const Tree *tree) {
    if (!tree || tree->kind != TREE_LIST) return (Items){tree, tree != NULL};
    Items items = {tree->list.items, tree->list.count};
    bool may_be_split = false;
    EACH (const Tree, item, items) {
        deem_spend(loader, size_of(item), item->place);
        may_be_split |= tree->style == STYLE_FLOW && balance_of(item) > 0;
    }
    return may_be_split ? without_splits(loader, items) : items;
}

/* Such as `{cost: 0,5}`, where `5` becomes a key. */
static bool is_fraction_of(const Tree *whole, const Tree *key) {
    return is_plain(whole) && whole->length && is_ascii_digit(whole->text[whole->length - 1]) &&
           is_ascii_digit(key->text[0]) && key->span.start == whole->span.end + 1;
}

static void report_decimal_comma(Loader *loader, const Tree *whole) {
    const SourceFile *file = &loader->project->files.items[whole->place.file];
    Place comma = deem_source_place(file, (Span){whole->span.end, whole->span.end + 1});
    Diagnostic *found = REPORT(loader, RULE_SYNTAX, comma, "a number has no decimal comma");
    HELP(loader, found, "write a point");
}

/* What starts with a number is a condition only if it compares, and is never an effect. */
static bool is_bare_number(const Tree *item) {
    return is_plain(item) && is_ascii_digit(*item->text) && !strpbrk(item->text, "<>=");
}

Items deem_statements(Loader *loader, const Tree *tree) {
    Items items = deem_items(loader, tree);
    Tree *mended = NULL;
    for (uint32_t i = 1; i < items.count; i++) {
        const Tree *whole = &items.items[i - 1];
        const Tree *fraction = whole + 1;
        if (!is_plain(fraction) || !is_fraction_of(whole, fraction) ||
            !(is_bare_number(whole) || is_bare_number(fraction)))
            continue;
        report_decimal_comma(loader, whole);
        if (!mended) mended = arena_copy(loader->arena, items.items, items.count, sizeof *mended);
        mended[i - 1] = broken_at(whole);
        mended[i] = broken_at(fraction);
    }
    return mended ? (Items){mended, items.count} : items;
}

/* How many of the entries after `first` are only the rest of its value, or of its key. */
static uint32_t count_pieces(Loader *loader, const TreeEntry *first, const TreeEntry *end) {
    const TreeEntry *last = first;
    const Tree *start = tree_is_missing(&first->value) ? &first->key : &first->value;
    bool is_key = start == &first->key;
    int64_t open = balance_of(start);
    if (!open && first + 1 < end && tree_is_missing(&first[1].value) &&
        is_fraction_of(&first->value, &first[1].key)) {
        report_decimal_comma(loader, &first->value);
        return 1;
    }
    while (open > 0 && last + 1 < end && (is_key || tree_is_missing(&last[1].value))) {
        deem_spend(loader, size_of(&last[1].key), last[1].key.place);
        open += balance_of(&(++last)->key);
    }
    if (open > 0 || last == first) return 0;
    report_split(loader, start, &last->key);
    return (uint32_t)(last - first);
}

static Entries without_pieces(Loader *loader, Entries entries) {
    TreeEntry *mended = ARENA_RAW(loader->arena, TreeEntry, entries.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        TreeEntry entry = entries.items[i];
        uint32_t pieces = count_pieces(loader, &entries.items[i], entries.items + entries.count);
        i += pieces;
        if (pieces && tree_is_missing(&entry.value)) continue;
        if (pieces) entry.value = broken_at(&entry.value);
        mended[count++] = entry;
    }
    return (Entries){mended, count};
}

Entries deem_entries(Loader *loader, const Tree *tree, const char *wanted) {
    if (!tree || tree->kind != TREE_MAPPING) {
        deem_report_shape(loader, tree, wanted);
        return (Entries){0};
    }
    Entries entries = {tree->mapping.items, tree->mapping.count};
    bool may_be_split = false;
    EACH (const TreeEntry, entry, entries) {
        deem_spend(loader, size_of(&entry->key) + size_of(&entry->value), entry->key.place);
        may_be_split |= tree->style == STYLE_FLOW && tree_is_missing(&entry->value);
    }
    return may_be_split ? without_pieces(loader, entries) : entries;
}

void deem_note_ordered(Loader *loader, const Tree *mapping) {
    if (!loader->ordered_objects || mapping->style != STYLE_JSON) return;
    if (mapping->kind != TREE_MAPPING || mapping->mapping.count < 2) return;
    ARENA_PUSH(loader->shown, *loader->ordered_objects, mapping->mapping.items[1].key.place);
}

Entries deem_ordered_entries(Loader *loader, const Tree *tree, const char *wanted) {
    if (!tree || tree->kind != TREE_LIST || !tree->list.count ||
        tree->list.items->kind == TREE_SCALAR) {
        Entries entries = deem_entries(loader, tree, wanted);
        if (tree && entries.count > 1) deem_note_ordered(loader, tree);
        return entries;
    }
    ARRAY(TreeEntry) all = {0};
    Map seen = {0};
    EACH (const Tree, item, tree->list) {
        Entries entries = deem_entries(loader, item, wanted);
        if (entries.count > 1) deem_note_ordered(loader, item);
        EACH (const TreeEntry, entry, entries) {
            Name name = name_in(&entry->key);
            uint32_t earlier = map_get(&seen, name.handle);
            if (earlier != NO_INDEX) {
                deem_report_twice(loader, name, all.items[earlier].key.place);
                continue;
            }
            deem_map_put(loader->arena, &seen, name.handle, all.count);
            ARENA_PUSH(loader->arena, all, *entry);
        }
    }
    return (Entries){all.items, all.count};
}

bool deem_has_all_entries(const Tree *tree) {
    bool is_whole = tree->kind >= TREE_LIST && !tree->incomplete;
    for (uint32_t i = 0; tree->kind == TREE_LIST && i < tree->list.count; i++)
        is_whole &= tree->list.items[i].kind == TREE_MAPPING && !tree->list.items[i].incomplete;
    return is_whole;
}

bool deem_expect_items(Loader *loader, const Tree *tree, uint32_t count, Rule rule,
                       const char *form, Items *items) {
    if (!is_readable(tree)) return false;
    *items = deem_items(loader, tree);
    if (tree->kind == TREE_LIST && items->count == count) return true;
    if (tree->incomplete) return false;
    Diagnostic *found = REPORT(loader, rule, tree->place, "expected a list of %u numbers", count);
    HELP(loader, found, "write `%s`%s", form,
         items->count > count ? ", with a point and not a comma before any decimals" : "");
    return false;
}

bool deem_expect_coordinates(Loader *loader, const Tree *tree, const char *form, Items *items) {
    const bool is_flat =
        tree && tree->kind == TREE_LIST && tree->list.count == 2 && may_leave_out_z(loader);
    return deem_expect_items(loader, tree, is_flat ? 2 : 3, RULE_TYPE_MISMATCH, form, items);
}

Items deem_some_items(Loader *loader, const Fields *fields, uint32_t index) {
    const Tree *tree = fields->values[index];
    Items items = deem_items(loader, tree);
    if (tree && !items.count && !tree->incomplete) {
        Diagnostic *found = REPORT(loader, RULE_MISSING_VALUE, tree->place, "`%s` lists nothing",
                                   field_key(fields, index)->name);
        HELP(loader, found, "give it at least one item");
    }
    return items;
}
