/* From bytes as an editor saved them to UTF-8. */
#include "document/parse/reader.h"

typedef struct Decoded {
    char *text;
    size_t length;
    Encoding encoding;
    uint32_t first_stray; /* where the first character from invalid bytes stands, or NO_INDEX */
} Decoded;

static bool starts_with(FileBytes bytes, const char *start, size_t length) {
    return bytes.length >= length && !memcmp(bytes.data, start, length);
}

static FileBytes without(FileBytes bytes, size_t count) {
    return (FileBytes){bytes.data + count, bytes.length - count};
}

/* Without a BOM, UTF-16 shows by the zero half of each of its first few characters. */
static bool has_zero_halves(FileBytes bytes, size_t zero_at) {
    if (bytes.length < 2 || bytes.length % 2) return false;
    size_t units = MIN(bytes.length / 2, 32);
    size_t zeros = 0;
    for (size_t i = 0; i < units; i++) {
        zeros += !bytes.data[2 * i + zero_at] && bytes.data[2 * i + 1 - zero_at];
    }
    return !bytes.data[zero_at] && bytes.data[1 - zero_at] && zeros * 4 > units;
}

static uint32_t unit_at(FileBytes bytes, size_t at, Encoding encoding) {
    if (at + 2 > bytes.length) return 0xd800; /* half a unit is as wrong as half a pair */
    uint32_t first = (unsigned char)bytes.data[at];
    uint32_t second = (unsigned char)bytes.data[at + 1];
    return encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static Decoded from_utf16(Arena *arena, FileBytes bytes, Encoding encoding) {
    Decoded out = {ARENA_RAW(arena, char, bytes.length / 2 * 3 + 4), 0, encoding, NO_INDEX};
    for (size_t at = 0; at < bytes.length; at += 2) {
        uint32_t point = unit_at(bytes, at, encoding);
        if (point >> 10 == 0x36 && unit_at(bytes, at + 2, encoding) >> 10 == 0x37) {
            at += 2;
            point = 0x10000 + ((point & 0x3ff) << 10 | (unit_at(bytes, at, encoding) & 0x3ff));
        } else if (point >> 11 == 0x1b) {
            out.first_stray = MIN(out.first_stray, (uint32_t)out.length);
            point = REPLACEMENT_CHARACTER;
        }
        if (point != 0xfeff || out.length) out.length += utf8_write(out.text + out.length, point);
    }
    return out;
}

static uint32_t windows_1252(unsigned char byte) {
    static const uint16_t differing[32] = {
        0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    return byte >= 0x80 && byte < 0xa0 ? differing[byte - 0x80] : byte;
}

/* A file that is mostly UTF-8 keeps its valid characters: only what was pasted into it is not. */
static Decoded from_bytes(Arena *arena, FileBytes bytes, Encoding encoding) {
    size_t valid = 0;
    size_t strays = 0;
    uint32_t point;
    for (size_t at = 0; at < bytes.length; at++) {
        if ((unsigned char)bytes.data[at] < 0x80) continue;
        uint32_t size = utf8_read(bytes.data + at, bytes.length - at, &point);
        ++*(size ? &valid : &strays);
        at += MAX(size, 1) - 1;
    }
    if (!strays) return (Decoded){bytes.data, bytes.length, encoding, NO_INDEX};

    if (encoding == ENCODING_UTF8 && valid < strays) encoding = ENCODING_WINDOWS_1252;
    Decoded out = {ARENA_RAW(arena, char, bytes.length * 3 + 1), 0, encoding, NO_INDEX};
    for (size_t at = 0; at < bytes.length;) {
        uint32_t size = utf8_read(bytes.data + at, bytes.length - at, &point);
        if (!size || (size > 1 && encoding == ENCODING_WINDOWS_1252)) {
            out.first_stray = MIN(out.first_stray, (uint32_t)out.length);
            point = windows_1252((unsigned char)bytes.data[at]);
            size = 1;
        }
        out.length += utf8_write(out.text + out.length, point);
        at += size;
    }
    return out;
}

static Decoded to_utf8(Arena *arena, FileBytes bytes) {
    if (starts_with(bytes, "\xff\xfe", 2) || has_zero_halves(bytes, 1)) {
        return from_utf16(arena, bytes, ENCODING_UTF16_LITTLE);
    }
    if (starts_with(bytes, "\xfe\xff", 2) || has_zero_halves(bytes, 0)) {
        return from_utf16(arena, bytes, ENCODING_UTF16_BIG);
    }
    Encoding encoding = ENCODING_UTF8;
    for (; starts_with(bytes, "\xef\xbb\xbf", 3); bytes = without(bytes, 3)) {
        encoding = ENCODING_UTF8_BOM;
    }
    return from_bytes(arena, bytes, encoding);
}

/* libyaml refuses these, or ends a line at them where no editor does. */
static bool is_forbidden_in_yaml(uint32_t point) {
    return (point >= 0x7f && point < 0xa0) || point == 0x2028 || point == 0x2029 ||
           point == 0xfffe || point == 0xffff;
}

/* Makes a lone CR a LF. Returns the first character that cannot stand in a file, or NO_INDEX. */
static uint32_t tidy(char *text, uint32_t length, bool is_yaml) {
    uint32_t first = NO_INDEX;
    for (uint32_t at = 0; at < length; at++) {
        unsigned char c = (unsigned char)text[at];
        if ((c >= ' ' && c < 0x7f) || c == '\n' || c == '\t' || utf8_continues(text[at])) continue;
        if (c == '\r') {
            if (text[at + 1] != '\n')
                text[at] = text[at + 1] == '\r' && text[at + 2] == '\n' ? ' ' : '\n';
        } else if (c < ' ' || (is_yaml && is_forbidden_in_yaml(utf8_first(text + at)))) {
            first = MIN(first, at);
        }
    }
    return first;
}

static void report_control(Reader *reader, uint32_t at) {
    uint32_t point = utf8_first(reader->file->text + at);
    Mistake mistake = {RULE_SYNTAX, "the file holds a NUL byte, so it is damaged or is not text",
                       "save it as plain text in UTF-8"};
    if (reader->file->is_sheet && !strncmp(reader->file->text, "PK\3\4", 4)) {
        mistake.message = "this is a workbook, though it is named like a text file";
        mistake.help = "renaming is not enough: have the spreadsheet save it as CSV";
    } else if (at < 16 && strstr(reader->file->text, "DEEMPAK")) {
        mistake.message = "this is a packed file, which is a whole project";
        mistake.help = "load it by itself, and keep it out of any project's folder";
    } else if (point) {
        mistake.message = deem_arena_format(
            &reader->scratch, "a control character (U+%04X) cannot stand here", (unsigned)point);
        mistake.help = "it comes with pasted text: delete it";
    }
    deem_reader_report(reader, character_at(reader, at), mistake);
}

bool deem_decode(Reader *reader, FileBytes bytes) {
    SourceFile *file = reader->file;
    /* Only a CR or a Ctrl-Z is changed in place. */
    bool may_change = bytes.length && (memchr(bytes.data, '\r', bytes.length) ||
                                       bytes.data[bytes.length - 1] == '\x1a');
    file->saved = may_change ? arena_copy(reader->arena, bytes.data, bytes.length, 1) : bytes.data;
    file->saved_length = bytes.length;
    bool is_utf32 = starts_with(bytes, "\xff\xfe\0\0", 4) || starts_with(bytes, "\0\0\xfe\xff", 4);
    Decoded decoded = to_utf8(reader->arena, is_utf32 ? without(bytes, bytes.length) : bytes);
    /* Some Windows tools still end a file with Ctrl-Z. */
    if (decoded.length && decoded.text[decoded.length - 1] == '\x1a') decoded.length--;
    decoded.text[decoded.length] = '\0';
    file->text = decoded.text;
    file->length = (uint32_t)decoded.length;
    file->encoding = decoded.encoding;
    uint32_t control = tidy(decoded.text, file->length, !file->is_json && !file->is_sheet);
    deem_source_measure(reader->arena, file);

    Mistake mistake = {RULE_ENCODING, "the file is saved as UTF-32", "save it as UTF-8"};
    bool is_utf16 = file->encoding == ENCODING_UTF16_LITTLE || file->encoding == ENCODING_UTF16_BIG;
    if (is_utf32) {
        deem_reader_report(reader, (Span){0, 0}, mistake);
        return false;
    }
    if (control != NO_INDEX) {
        report_control(reader, control);
        return false;
    }
    if (decoded.first_stray == NO_INDEX) return true;
    Span stray = character_at(reader, decoded.first_stray);
    if (is_utf16) {
        mistake.message = "the file's UTF-16 is cut or damaged here";
        deem_reader_report(reader, stray, mistake);
        return false;
    }
    mistake.message = "this is not UTF-8, so it was read as Windows-1252";
    deem_reader_warn(reader, stray, mistake);
    return true;
}

static size_t write_unit(char *out, uint32_t unit, Encoding encoding) {
    out[encoding == ENCODING_UTF16_BIG] = (char)(unit & 0xff);
    out[encoding != ENCODING_UTF16_BIG] = (char)(unit >> 8);
    return 2;
}

/* 0 if the encoding lacks the character. */
static size_t write_encoded(char *out, uint32_t point, Encoding encoding) {
    if (encoding == ENCODING_UTF8_BOM) return utf8_write(out, point);
    if (encoding == ENCODING_WINDOWS_1252) {
        uint32_t byte = point < 0x80 ? point : 0x80;
        while (byte <= 0xff && windows_1252((unsigned char)byte) != point) byte++;
        *out = (char)byte;
        return byte <= 0xff;
    }
    if (point < 0x10000) return write_unit(out, point, encoding);
    write_unit(out, 0xd800 + ((point - 0x10000) >> 10), encoding);
    return 2 + write_unit(out + 2, 0xdc00 + (point & 0x3ff), encoding);
}

FileBytes deem_encode(Arena *arena, FileBytes text, Encoding encoding) {
    if (encoding == ENCODING_UTF8) return text;
    FileBytes out = {ARENA_RAW(arena, char, text.length * 2 + 4)};
    if (encoding != ENCODING_WINDOWS_1252) out.length = write_encoded(out.data, 0xfeff, encoding);
    for (size_t at = 0; at < text.length; at += utf8_size(text.data[at])) {
        size_t size = write_encoded(out.data + out.length, utf8_first(text.data + at), encoding);
        if (!size) return text;
        out.length += size;
    }
    out.data[out.length] = '\0';
    return out;
}

/* Walks a file's text and the bytes that it came from, side by side. */
typedef struct Splicer {
    const SourceFile *file;
    FileBytes saved;
    bool is_utf16;
    uint32_t at;
    size_t saved_at;
} Splicer;

static Splicer splicer_of(const SourceFile *file) {
    Splicer splicer = {file, {(char *)file->saved, file->saved_length}};
    splicer.is_utf16 =
        file->encoding == ENCODING_UTF16_LITTLE || file->encoding == ENCODING_UTF16_BIG;
    char mark[4];
    size_t size =
        write_encoded(mark, 0xfeff, splicer.is_utf16 ? file->encoding : ENCODING_UTF8_BOM);
    while (starts_with(without(splicer.saved, splicer.saved_at), mark, size))
        splicer.saved_at += size;
    return splicer;
}

static size_t saved_offset(Splicer *splicer, uint32_t offset) {
    while (splicer->at < offset) {
        uint32_t point;
        uint32_t size = utf8_size(splicer->file->text[splicer->at]);
        FileBytes rest = without(splicer->saved, splicer->saved_at);
        splicer->at += size;
        if (splicer->is_utf16) {
            splicer->saved_at += size == 4 ? 4 : 2;
        } else if (splicer->file->encoding == ENCODING_WINDOWS_1252) {
            splicer->saved_at++;
        } else {
            size = utf8_read(rest.data, rest.length, &point);
            splicer->saved_at += MAX(size, 1);
        }
    }
    return splicer->saved_at;
}

/* That of the file's first line. */
static const char *line_end_of(const SourceFile *file) {
    uint32_t end = (uint32_t)strcspn(file->text, "\r\n");
    if (file->text[end] != '\n') return file->text[end] ? "\r\n" : "\n";
    Splicer splicer = splicer_of(file);
    size_t at = saved_offset(&splicer, end) + (file->encoding == ENCODING_UTF16_BIG);
    return file->saved[at] == '\r' ? "\r" : "\n";
}

static void write_as_saved(Writer *writer, const SourceFile *file, const char *text) {
    Encoding encoding = file->encoding == ENCODING_UTF8 ? ENCODING_UTF8_BOM : file->encoding;
    for (; *text; text += utf8_size(*text)) {
        char bytes[4];
        deem_write_bytes(writer, bytes, write_encoded(bytes, utf8_first(text), encoding));
    }
}

FileBytes deem_source_splice(Arena *arena, const SourceFile *file, Edits edits) {
    Writer writer = deem_growing_writer(arena);
    Splicer splicer = splicer_of(file);
    const char *line_end = line_end_of(file);
    size_t copied = 0;
    EACH (const Edit, edit, edits) {
        deem_write_bytes(&writer, file->saved + copied,
                         saved_offset(&splicer, edit->span.start) - copied);
        for (const char *text = edit->text; *text;) {
            size_t length = strcspn(text, "\n");
            write_as_saved(&writer, file, deem_arena_text(arena, text, length));
            if (text[length]) write_as_saved(&writer, file, line_end);
            text += length + (text[length] != '\0');
        }
        copied = saved_offset(&splicer, edit->span.end);
    }
    deem_write_bytes(&writer, file->saved + copied, file->saved_length - copied);
    return (FileBytes){writer.buffer, writer.length};
}
