#include "questions/variant.h"

#include "base/number.h"
#include "document/json/json_pieces.h"
#include "document/rewrite/emit.h"

Variant deem_variant_of(Arena *arena, const Project *project, const deem_registry *registry) {
    Variant variant = {project, registry, DEEM_LOAD_ALLOW_UNBOUND};
    EACH (const SourceFile, file, project->files) {
        deem_source source = {file->path, file->text, file->length};
        if (project->is_stripped && !file->is_sheet) {
            Writer writer = deem_growing_writer(arena);
            deem_emit_commented_yaml(&writer, file->root, (Comments){0});
            source = (deem_source){file->path, writer.buffer, writer.length};
        }
        ARENA_PUSH(arena, variant.sources, source);
    }
    return variant;
}

const char *deem_variant_edit(Arena *arena, Variant *variant, const Address *address,
                              RewriteKind kind, const char *json) {
    deem_source *source = &variant->sources.items[address->file->index];
    FileBytes after;
    const char *refusal =
        deem_rewrite(arena, source->path, (FileBytes){(char *)source->text, source->length},
                     &(Rewrite){kind, address->path, json, kind == REWRITE_SET}, &after);
    if (!refusal) *source = (deem_source){source->path, after.data, after.length};
    return refusal;
}

/* What is neither a number nor JSON already is an expression. */
static const char *value_json(Arena *arena, const char *text) {
    double number;
    const Tree *tree = deem_parse_value(arena, text);
    if (tree && tree->kind != TREE_MAPPING && tree->style != STYLE_JSON_NULL && *text != '"')
        return text;
    if (deem_number_parse(text, strlen(text), &number) == strlen(text))
        return deem_numeral(arena, number);
    return deem_quoted(arena, text);
}

const char *deem_variant_set_constant(Arena *arena, Variant *variant, const char *setting,
                                      bool *is_known) {
    const char *name = deem_arena_text(arena, setting, strcspn(setting, " ="));
    const char *value = strchr(setting, '=');
    *is_known = true;
    if (!value || !*(value += 1 + strspn(value + 1, " "))) return "write NAME=VALUE";
    Address address = deem_address_of_definition(arena, variant->project, "constants", name);
    *is_known = address.file != NULL;
    if (!address.file) return deem_arena_format(arena, "the project has no constant `%s`", name);
    return deem_variant_edit(arena, variant, &address, REWRITE_SET, value_json(arena, value));
}

void deem_variant_add(Arena *arena, Variant *variant, const char *name, const char *json) {
    /* It sorts after the others, so that they keep their numbers. */
    const char *path = deem_arena_format(arena, "\xf4\x8f\xbf\xbd%s.json", name);
    ARENA_PUSH(arena, variant->sources, (deem_source){path, json, strlen(json)});
}

static deem_status load_with(const Variant *variant, LoadAids aids, Load *load) {
    deem_load_desc desc = {.size = sizeof desc,
                           .flags = variant->flags,
                           .sources = variant->sources.items,
                           .source_count = variant->sources.count};
    return deem_load_open_with(variant->registry, &desc, aids, load);
}

deem_status deem_variant_load(const Variant *variant, Load *load) {
    return load_with(variant, (LoadAids){0}, load);
}

deem_status deem_variant_load_after(const Variant *variant, Model *spent, Load *load) {
    return load_with(variant, (LoadAids){variant->project, .spent_models = {spent}}, load);
}

const char *deem_load_error(Arena *arena, const Load *load) {
    deem_diagnostic finding = {.size = sizeof finding};
    for (uint32_t i = 0; deem_diagnostics_get(load->diagnostics, i, &finding) == DEEM_OK; i++) {
        if (finding.severity != DEEM_SEVERITY_ERROR) continue;
        return deem_arena_format(arena, "%s%s%s", finding.message, *finding.help ? "; " : "",
                                 finding.help);
    }
    return deem_status_text(DEEM_ERROR_MEMORY);
}

Address deem_address_within(Arena *arena, Address outer, PathStep step) {
    Address inner = {outer.file};
    EACH (const PathStep, earlier, outer.path) ARENA_PUSH(arena, inner.path, *earlier);
    ARENA_PUSH(arena, inner.path, step);
    if (!outer.tree) return inner;
    const TreeEntry *entry = step.key ? deem_tree_find(outer.tree, step.key) : NULL;
    if (entry) inner.tree = &entry->value;
    if (!step.key && step.index < tree_part_count(outer.tree))
        inner.tree = tree_part(outer.tree, step.index);
    return inner;
}

Address deem_address_of_definition(Arena *arena, const Project *project, const char *section,
                                   const char *name) {
    EACH (const SourceFile, file, project->files) {
        const TreeEntry *entry = deem_tree_find(file->root, section);
        if (!entry || !deem_tree_find(&entry->value, name)) continue;
        Address outer =
            deem_address_within(arena, (Address){file, .tree = file->root}, (PathStep){section});
        return deem_address_within(arena, outer, (PathStep){name});
    }
    return (Address){0};
}

Address deem_address_in_profile(Arena *arena, const Project *project, const char *profile,
                                const char *constant) {
    Address address = deem_address_of_definition(arena, project, "profiles", profile);
    address = deem_address_within(arena, address, (PathStep){"constants"});
    return deem_address_within(arena, address, (PathStep){constant});
}

/* An alias is passed over, so the way leads to its anchor. */
static const Tree *find_place(Arena *arena, const Tree *tree, Place place, TreePath *path) {
    if (tree->aliased) return NULL;
    if (!memcmp(&tree->place, &place, sizeof place) && tree->kind != TREE_MAPPING) return tree;
    for (uint32_t i = 0; i < tree_part_count(tree); i++) {
        ARENA_PUSH(arena, *path,
                   tree->kind == TREE_LIST ? (PathStep){NULL, i}
                                           : (PathStep){tree->mapping.items[i].key.text});
        const Tree *found = find_place(arena, tree_part(tree, i), place, path);
        if (found) return found;
        path->count--;
    }
    return NULL;
}

Address deem_address_at(Arena *arena, const Project *project, Place place) {
    if (!place.line || place.file >= project->files.count) return (Address){0};
    Address address = {&project->files.items[place.file]};
    address.tree = find_place(arena, address.file->root, place, &address.path);
    return address.tree ? address : (Address){0};
}
