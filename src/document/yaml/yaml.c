/* From libyaml's events to a tree. */
#include "document/yaml/yaml.h"
#include "base/attempt.h"
#include "base/hash.h"
#include "document/nearest.h"
#include "document/parse/builder.h"
#include "document/yaml/traps.h"
#include "document/yaml/yaml_text.h"

#ifdef DEEM_NO_YAML

Tree deem_read_yaml(Reader *reader) {
    return deem_reader_lacks(reader, "YAML");
}

#else

#include <yaml.h>

/* Parsing again after each syntax error finds the next, but must not take long. */
enum { MOST_REPAIRS = 50, MOST_BYTES_RETRIED = 8 << 20 };

/* A long text counts as several nodes, as each alias of it is as much work. */
enum { BYTES_PER_NODE = 256 };

typedef struct Anchor {
    const char *name;
    Tree tree;
    uint64_t nodes;  /* with aliases spelled out */
    uint32_t height; /* levels of nesting */
    bool is_open;
} Anchor;

/* What YAML adds to a Frame. */
typedef struct Level {
    uint32_t anchor; /* or NO_INDEX */
    uint64_t nodes_before;
    uint32_t deepest;
    bool is_broken;
} Level;

typedef ARRAY(uint32_t) Offsets;

/* One pass over the text. */
typedef struct Pass {
    Builder builder;
    yaml_parser_t parser;
    yaml_event_t event;
    const Offsets *repairs; /* where values were blanked, after their errors */
    uint32_t index, offset; /* a code point, and its byte */
    bool is_ascii;
    uint32_t written_end; /* of the last part */
    uint64_t nodes;
    Level levels[NESTING_LIMIT + 1]; /* by depth */
    ARRAY(Anchor) anchors;
    Map anchor_index;
} Pass;

static uint32_t offset_of(Pass *pass, yaml_mark_t mark) {
    const SourceFile *file = pass->builder.reader->file;
    if (pass->is_ascii) return (uint32_t)MIN(mark.index, file->length);
    for (; pass->index < mark.index && pass->offset < file->length; pass->index++) {
        pass->offset += utf8_size(file->text[pass->offset]);
    }
    for (; pass->index > mark.index; pass->index--) {
        do pass->offset--;
        while (utf8_continues(file->text[pass->offset]));
    }
    return pass->offset;
}

static Span event_span(Pass *pass) {
    uint32_t start = offset_of(pass, pass->event.start_mark);
    return (Span){start, offset_of(pass, pass->event.end_mark)};
}

/* Moves the span's start past `count` anchors and tags. Returns the tag's span. */
static Span pass_properties(const char *text, Span *span, int count) {
    Span tag = {span->start, span->start};
    for (; count > 0; count--) {
        uint32_t at = span->start;
        while (at < span->end && !is_white(text[at])) at++;
        if (text[span->start] == '!') tag = (Span){span->start, at};
        while (at < span->end && (is_white(text[at]) || text[at] == '#')) {
            at += text[at] == '#' ? (uint32_t)strcspn(text + at, "\n") : 1;
        }
        span->start = MIN(at, span->end);
    }
    return tag;
}

/* YAML's own tags change nothing, as scalars are read by their place. Any other is a lost `!`. */
static bool has_bad_tag(Pass *pass, const yaml_char_t *tag, Span written) {
    static const char *const known[] = {YAML_STR_TAG,  YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
                                        YAML_NULL_TAG, YAML_SEQ_TAG, YAML_MAP_TAG};
    if (!tag) return false;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (!strcmp((const char *)tag, known[i])) return false;
    }
    Reader *reader = pass->builder.reader;
    deem_reader_report(reader, written,
                       deem_mistake_leading_bang(reader->file->text + written.start));
    return true;
}

static uint32_t add_anchor(Pass *pass, const yaml_char_t *name, Anchor anchor) {
    if (!name) return NO_INDEX;
    Arena *scratch = &pass->builder.reader->scratch;
    anchor.name = deem_arena_text(scratch, (const char *)name, strlen((const char *)name));
    deem_map_put(scratch, &pass->anchor_index, deem_name_of(anchor.name), pass->anchors.count);
    ARENA_PUSH(scratch, pass->anchors, anchor);
    return pass->anchors.count - 1;
}

static bool was_repaired(const Pass *pass, Span span) {
    EACH (const uint32_t, offset, *pass->repairs) {
        if (*offset >= span.start && *offset <= span.end) return true;
    }
    return false;
}

static TreeStyle scalar_style(const yaml_event_t *event) {
    const char *tag = (const char *)event->data.scalar.tag;
    switch (event->data.scalar.style) {
    case YAML_LITERAL_SCALAR_STYLE:
    case YAML_FOLDED_SCALAR_STYLE: return STYLE_BLOCK;
    case YAML_PLAIN_SCALAR_STYLE:
        return tag && !strcmp(tag, YAML_STR_TAG) ? STYLE_QUOTED : STYLE_PLAIN;
    default: return STYLE_QUOTED;
    }
}

static void on_scalar(Pass *pass) {
    Reader *reader = pass->builder.reader;
    const yaml_event_t *event = &pass->event;
    const char *value = (const char *)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    Span span = event_span(pass);
    Span tag = pass_properties(reader->file->text, &span,
                               !!event->data.scalar.anchor + !!event->data.scalar.tag);
    while (span.end > span.start && is_white(reader->file->text[span.end - 1])) span.end--;

    Tree scalar = deem_builder_scalar(&pass->builder, scalar_style(event), span, value, length);
    if (was_repaired(pass, span) || has_bad_tag(pass, event->data.scalar.tag, tag) ||
        deem_scalar_is_trap(&pass->builder, &scalar)) {
        scalar = broken_at(&scalar);
    } else if (scalar.style == STYLE_QUOTED && strlen(value) != length) {
        deem_reader_report(reader, span, deem_mistake_nul());
        scalar = broken_at(&scalar);
    }
    uint64_t nodes = 1 + length / BYTES_PER_NODE;
    pass->nodes += nodes;
    pass->written_end = span.end;
    if (event->data.scalar.anchor) {
        add_anchor(pass, event->data.scalar.anchor, (Anchor){.tree = scalar, .nodes = nodes});
    }
    builder_add(&pass->builder, scalar);
}

static void report_alias(Pass *pass, Span span, const char *name, bool is_recursive) {
    Reader *reader = pass->builder.reader;
    if (is_recursive) {
        deem_reader_report(reader, span,
                           (Mistake){RULE_SYNTAX, "an alias cannot stand inside what it names",
                                     "move it out of the part that has the anchor"});
        return;
    }
    deem_diagnostics *list = reader->diagnostics;
    Diagnostic *finding = deem_report(
        list, RULE_UNKNOWN_NAME, deem_source_place(reader->file, span),
        "no anchor `&%.*s` comes before this in the file", deem_whole_length(name, 200), name);
    Nearest nearest = deem_nearest_start(name, strlen(name));
    if (finding && !diagnostics_crowded(list)) {
        EACH (const Anchor, anchor, pass->anchors) deem_nearest_offer(&nearest, anchor->name);
    }
    if (nearest.best) {
        deem_report_help(list, finding, "did you mean `*%s`?", nearest.best);
    } else {
        deem_report_help(list, finding, "add the anchor above, or put text with a `*` in quotes");
    }
}

static void on_alias(Pass *pass) {
    Builder *builder = &pass->builder;
    Reader *reader = builder->reader;
    const char *name = (const char *)pass->event.data.alias.anchor;
    Span span = event_span(pass);
    pass->written_end = span.end;
    uint32_t index = map_get(&pass->anchor_index, deem_name_of(name));
    if (index == NO_INDEX || pass->anchors.items[index].is_open) {
        /* A repair may have blanked the anchor. */
        if (!pass->repairs->count) report_alias(pass, span, name, index != NO_INDEX);
        Tree alias = deem_builder_scalar(builder, STYLE_PLAIN, span, "", 0);
        builder_add(builder, broken_at(&alias));
        return;
    }
    const Anchor *anchor = &pass->anchors.items[index];
    pass->nodes += anchor->nodes;
    reader->alias_nodes += anchor->nodes;
    Level *level = &pass->levels[builder->depth];
    level->deepest = MAX(level->deepest, builder->depth + anchor->height);
    if (reader->alias_nodes > ALIAS_NODE_LIMIT) {
        deem_reader_report(reader, span, deem_mistake_too_many_aliases());
    } else if (level->deepest > NESTING_LIMIT) {
        deem_reader_report(reader, span, deem_mistake_too_deep());
    }
    Tree alias = anchor->tree;
    alias.aliased = true;
    builder_add(builder, alias);
}

static void on_open(Pass *pass, TreeKind kind, const yaml_char_t *anchor, const yaml_char_t *tag,
                    bool is_flow) {
    Builder *builder = &pass->builder;
    Span span = event_span(pass);
    Span tag_span = pass_properties(builder->reader->file->text, &span, !!anchor + !!tag);
    if (builder->depth == NESTING_LIMIT) {
        deem_reader_report(builder->reader, character_at(builder->reader, span.start),
                           deem_mistake_too_deep());
        return;
    }
    deem_builder_open(builder, kind, is_flow ? STYLE_FLOW : STYLE_BLOCK, span.start);
    pass->levels[builder->depth] = (Level){
        .anchor = anchor ? add_anchor(pass, anchor, (Anchor){.is_open = true}) : NO_INDEX,
        .nodes_before = pass->nodes++,
        .deepest = builder->depth,
        .is_broken = has_bad_tag(pass, tag, tag_span),
    };
}

static void on_close(Pass *pass) {
    Builder *builder = &pass->builder;
    bool has_bracket = pass->event.end_mark.index > pass->event.start_mark.index;
    if (has_bracket) pass->written_end = offset_of(pass, pass->event.end_mark);
    Level level = pass->levels[builder->depth];
    Tree tree = deem_builder_close(builder, pass->written_end);
    if (level.is_broken) tree = broken_at(&tree);
    Level *outer = &pass->levels[builder->depth];
    outer->deepest = MAX(outer->deepest, level.deepest);
    if (level.anchor != NO_INDEX) {
        Anchor *anchor = &pass->anchors.items[level.anchor];
        *anchor = (Anchor){anchor->name, tree, pass->nodes - level.nodes_before,
                           level.deepest - builder->depth};
    }
    builder_add(builder, tree);
}

static void on_event(Pass *pass) {
    const yaml_event_t *event = &pass->event;
    switch (event->type) {
    case YAML_SCALAR_EVENT: on_scalar(pass); break;
    case YAML_ALIAS_EVENT: on_alias(pass); break;
    case YAML_SEQUENCE_START_EVENT:
        on_open(pass, TREE_LIST, event->data.sequence_start.anchor, event->data.sequence_start.tag,
                event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
        break;
    case YAML_MAPPING_START_EVENT:
        on_open(pass, TREE_MAPPING, event->data.mapping_start.anchor, event->data.mapping_start.tag,
                event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
        break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: on_close(pass); break;
    default: break;
    }
}

static void take_events(void *context) {
    Pass *pass = context;
    while (!pass->builder.reader->past_limit && yaml_parser_parse(&pass->parser, &pass->event) &&
           pass->event.type != YAML_STREAM_END_EVENT) {
        on_event(pass);
        yaml_event_delete(&pass->event);
    }
}

static uint32_t open_bracket(const Builder *builder) {
    for (uint32_t depth = builder->depth; depth--;) {
        const Tree *tree = &builder->frames[depth].tree;
        char opener = tree->kind == TREE_LIST ? '[' : '{';
        bool has_bracket = builder->reader->file->text[tree->span.start] == opener;
        if (tree->style == STYLE_FLOW && has_bracket) return tree->span.start;
    }
    return NO_INDEX;
}

/* False, with the problem, if the text is not YAML. */
static bool run_pass(Pass *pass, YamlText copy, YamlProblem *problem) {
    Arena *arena = pass->builder.reader->arena;
    yaml_parser_t *parser = &pass->parser;
    if (!yaml_parser_initialize(parser)) deem_arena_fail(arena);
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(parser, (const unsigned char *)copy.text, copy.length);
    bool had_memory = deem_attempt(arena, take_events, pass) && parser->error != YAML_MEMORY_ERROR;
    bool parsed = parser->error == YAML_NO_ERROR;
    problem->problem = parser->problem ? parser->problem : "";
    problem->context = parser->context ? parser->context : "";
    problem->at = offset_of(pass, parser->problem_mark);
    problem->context_at = parser->context ? offset_of(pass, parser->context_mark) : problem->at;
    problem->bracket_at = open_bracket(&pass->builder);
    yaml_event_delete(&pass->event);
    yaml_parser_delete(parser);
    if (!had_memory) deem_arena_fail(arena);
    return parsed;
}

/* Reports the mistake. Returns whether it was blanked in the copy, for another pass. */
static bool repair(Reader *reader, YamlText *copy, const YamlProblem *problem, Offsets *repairs) {
    YamlDiagnosis found = deem_yaml_diagnose(reader, problem);
    bool is_local = found.value.end > found.value.start;
    /* After a repair, an error that is not plainly a line's own may be the repair's doing. */
    EACH (const uint32_t, offset, *repairs) is_local = is_local && *offset != found.value.start;
    if (repairs->count && !is_local) return false;

    deem_diagnostics *list = reader->diagnostics;
    Diagnostic *finding = deem_reader_report(reader, found.span, found.mistake);
    if (found.fix) deem_report_fix(list, finding, found.span, found.fix);
    if (found.note) {
        Place context = deem_source_place(reader->file, character_at(reader, problem->context_at));
        deem_report_related(list, finding, context, "%s", found.note);
    }
    reader->bytes_retried += copy->length;
    if (!is_local || repairs->count == MOST_REPAIRS || reader->bytes_retried > MOST_BYTES_RETRIED) {
        return false;
    }
    deem_yaml_blank(reader, copy, found.value, found.needs_stand_in);
    ARENA_PUSH(&reader->scratch, *repairs, found.value.start);
    return true;
}

static bool is_ascii(const SourceFile *file) {
    unsigned char bits = 0;
    for (uint32_t i = 0; i < file->length; i++) bits |= (unsigned char)file->text[i];
    return bits < 0x80;
}

Tree deem_read_yaml(Reader *reader) {
    YamlText copy = deem_yaml_prepare(reader);
    Offsets repairs = {0};
    Pass *pass = ARENA_RAW(&reader->scratch, Pass, 1);
    for (;;) {
        Reader before = *reader;
        Tally tally = reader->diagnostics->tally;
        ArenaMark trees = arena_mark(reader->arena);
        ArenaMark scratch = arena_mark(&reader->scratch);
        memset(pass, 0, sizeof *pass);
        pass->builder.reader = reader;
        pass->repairs = &repairs;
        pass->is_ascii = is_ascii(reader->file);
        YamlProblem problem;
        bool parsed = run_pass(pass, copy, &problem);
        if (reader->past_limit) return (Tree){0};
        if (parsed) return deem_builder_root(&pass->builder);

        /* What was found on the way to a syntax error may be that error, misread. */
        deem_diagnostics_take_back(reader->diagnostics, &tally);
        arena_rewind(reader->arena, trees);
        arena_rewind(&reader->scratch, scratch);
        reader->alias_nodes = before.alias_nodes;
        reader->incomplete = before.incomplete;
        if (!repair(reader, &copy, &problem, &repairs)) return (Tree){0};
    }
}

#endif
