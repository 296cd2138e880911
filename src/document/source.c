#include "document/source.h"

#include "base/utf8.h"

enum { MILESTONE_SPACING = 128 };

static Position walk_to(const char *text, Position at, uint32_t offset) {
    for (; at.offset < offset; at.offset++) {
        bool ends_line = text[at.offset] == '\n';
        at.line += ends_line;
        at.column = ends_line ? 1 : at.column + !utf8_continues(text[at.offset]);
    }
    return at;
}

/* The same in loops that compilers run on vectors: only the last line has columns to count. */
static Position next_milestone(const char *text, Position at) {
    _Static_assert(MILESTONE_SPACING <= UINT8_MAX, "a block is counted in bytes");
    const char *block = text + at.offset;
    uint8_t lines = 0, last_line = 0, columns = 0;
    for (uint8_t i = 0; i < (uint8_t)MILESTONE_SPACING; i++) {
        const uint8_t after_end = block[i] == '\n' ? i + 1 : 0;
        lines += after_end != 0;
        last_line = MAX(last_line, after_end);
    }
    for (uint8_t i = 0; i < (uint8_t)MILESTONE_SPACING; i++)
        columns += (i >= last_line) & !utf8_continues(block[i]);
    return (Position){at.offset + MILESTONE_SPACING, at.line + lines,
                      (lines ? 1 : at.column) + columns};
}

void deem_source_measure(Arena *arena, SourceFile *file) {
    uint32_t count = file->length / MILESTONE_SPACING + 1;
    Position *milestones = ARENA_RAW(arena, Position, count);
    milestones[0] = (Position){0, 1, 1};
    for (uint32_t i = 1; i < count; i++)
        milestones[i] = next_milestone(file->text, milestones[i - 1]);
    file->milestones.items = milestones;
    file->milestones.count = count;
}

static Position position_of(const SourceFile *file, Position known, uint32_t offset) {
    Position milestone = file->milestones.items[offset / MILESTONE_SPACING];
    bool is_nearer = known.line && known.offset <= offset && known.offset > milestone.offset;
    return walk_to(file->text, is_nearer ? known : milestone, offset);
}

Place deem_source_place_after(const SourceFile *file, Position *last, Span span) {
    Position start = position_of(file, *last, MIN(span.start, file->length));
    uint32_t end = MAX(MIN(span.end, file->length), start.offset);
    const char *line_end = memchr(file->text + start.offset, '\n', end - start.offset);
    if (line_end) {
        end = (uint32_t)(line_end - file->text);
        while (end > start.offset && (unsigned char)file->text[end - 1] <= ' ') end--;
    }
    *last = position_of(file, start, end);
    return (Place){file->index, start.line, start.column, last->column - start.column};
}

Place deem_source_place(const SourceFile *file, Span span) {
    return deem_source_place_after(file, &(Position){0}, span);
}

static uint32_t offset_of(const SourceFile *file, uint32_t line, uint32_t column) {
    uint32_t low = 0;
    for (uint32_t high = file->milestones.count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        Position at = file->milestones.items[middle];
        bool is_before = at.line < line || (at.line == line && at.column <= column);
        *(is_before ? &low : &high) = middle;
    }
    Position at = file->milestones.items[low];
    while (at.offset < file->length) {
        char c = file->text[at.offset];
        bool arrived = at.column >= column || c == '\n' || c == '\r';
        if (at.line >= line && arrived && !utf8_continues(c)) break;
        at = walk_to(file->text, at, at.offset + 1);
    }
    /* A milestone may lie between CR and LF. */
    return at.offset - (at.offset && file->text[at.offset - 1] == '\r');
}

Span deem_source_span(const SourceFile *file, Place place) {
    uint32_t end_column = place.column + MIN(place.length, UINT32_MAX - place.column);
    return (Span){offset_of(file, place.line, place.column),
                  offset_of(file, place.line, end_column)};
}
