/* From a cell to a value of its column's type. */
#include "document/characters.h"
#include "document/sheet/numbers.h"
#include "document/sheet/reader.h"
#include "document/sheet/words.h"

static Tree scalar_with(SheetReader *reader, Piece piece, const char *text) {
    Tree scalar = deem_piece_tree(reader, piece, TREE_SCALAR);
    scalar.length = (uint32_t)strlen(text);
    scalar.text = deem_arena_text(reader->arena, text, scalar.length);
    return scalar;
}

static Tree refuse(SheetReader *reader, Piece piece, const char *cause, const char *help) {
    return deem_piece_report(reader, piece, RULE_TYPE_MISMATCH, help, "`%s` %s",
                             deem_piece_shown(reader, piece), cause);
}

static bool has_digit(Letters text) {
    size_t at = 0;
    while (at < text.length && !is_ascii_digit(text.text[at])) at++;
    return at < text.length;
}

static Tree refuse_number(SheetReader *reader, Piece piece) {
    if (deem_cell_is_date(piece.text)) {
        return refuse(reader, piece, "is a date or a time, where a number belongs",
                      "a spreadsheet may turn `1.5` or `1/2` into a date: format the column as "
                      "numbers, and type the value again");
    }
    return refuse(reader, piece, "is not a number",
                  has_digit(piece.text)
                      ? "write one number such as `-12.5`, without a unit, a currency or brackets"
                      : "write a number, or leave the cell empty for the default");
}

static Tree refuse_doubtful(SheetReader *reader, Piece piece, char mark) {
    const char *shown = deem_piece_shown(reader, piece);
    const char *at = strchr(shown, mark);
    int before = at ? (int)(at - shown) : 0;
    const char *after = at ? at + 1 : shown;
    const char *help = deem_arena_format(
        reader->arena,
        "write `%.*s%s` if the %s groups thousands; if it is decimal, show more or fewer than "
        "three places",
        before, shown, after, mark == ',' ? "comma" : "point");
    return refuse(reader, piece, "could be read two ways", help);
}

static Tree read_number(SheetReader *reader, Piece piece, deem_type type) {
    CellNumber number;
    if (!deem_cell_number(piece.text, &number)) return refuse_number(reader, piece);
    bool may_group_by_points =
        type == DEEM_INT || reader->has_decimal_commas || reader->body.separator == ';';
    if (number.doubtful_mark == ',' || (number.doubtful_mark && may_group_by_points)) {
        return refuse_doubtful(reader, piece, number.doubtful_mark);
    }
    if (!strchr(number.text, 'i')) return scalar_with(reader, piece, number.text);
    return refuse(reader, piece, "is too large", "write a number below 3.4e38");
}

static Tree read_bool(SheetReader *reader, Piece piece) {
    bool truth;
    CellNumber number;
    bool is_bool = deem_cell_is_bool(piece.text, &truth);
    /* A column that is formatted as numbers has `1.00`. */
    if (!is_bool && deem_cell_number(piece.text, &number) && !number.doubtful_mark) {
        is_bool = deem_cell_is_bool((Letters){number.text, strlen(number.text)}, &truth);
    }
    if (is_bool) return scalar_with(reader, piece, truth ? "true" : "false");
    return refuse(reader, piece, "is neither true nor false",
                  "write `true`, `yes` or `1`, or else `false`, `no` or `0`");
}

/* The loader would read anything else as an expression, and say what is wrong with that. */
static Tree read_name(SheetReader *reader, Piece piece) {
    for (size_t at = 0; at < piece.text.length; at++) {
        if (is_word_byte(piece.text.text[at]) || piece.text.text[at] == '.') continue;
        return deem_piece_report(
            reader, piece, RULE_BAD_NAME,
            piece.cell->address.column
                ? "write one name, of letters, digits and `_`"
                : "use letters, digits and `_`; a heading belongs in a column of notes",
            "`%s` is not a name", deem_piece_shown(reader, piece));
    }
    return deem_piece_scalar(reader, piece);
}

static Piece without_brackets(Piece piece, const char *pairs) {
    size_t length = piece.text.length;
    for (; *pairs && length > 1; pairs += 2) {
        if (*piece.text.text == pairs[0] && piece.text.text[length - 1] == pairs[1]) {
            return piece_within(piece, 1, length - 1);
        }
    }
    return piece;
}

/* Where `separator` next stands from `at`, or else the end. */
static size_t find(Letters text, size_t at, const char *separator) {
    size_t size = strlen(separator);
    while (at + size <= text.length && memcmp(text.text + at, separator, size) != 0) at++;
    return at + size <= text.length ? at : text.length;
}

/* A bare comma comes last, since it may be decimal. */
static const char *vector_separator(Letters text) {
    static const char *const separators[] = {";", ", ", " "};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        if (find(text, 0, separators[i]) < text.length) return separators[i];
    }
    return ",";
}

static Tree read_vector(SheetReader *reader, Piece piece) {
    Piece rest = without_brackets(piece, "[]()");
    const char *separator = vector_separator(rest.text);
    Piece parts[3];
    bool is_whole = true;
    uint32_t count = 3;
    for (size_t i = 0; i < count; i++) {
        size_t end = find(rest.text, 0, separator);
        parts[i] = piece_within(rest, 0, end);
        is_whole &= parts[i].text.length && (i < 2 || end == rest.text.length);
        if (i == 1 && end == rest.text.length && reader->may_leave_out_z) count = 2;
        rest = piece_within(rest, MIN(end + 1, rest.text.length), rest.text.length);
    }
    if (!is_whole) {
        return refuse(reader, piece, "is not three numbers",
                      "write `1, 0, 2.5`, or with decimal commas `1; 0; 2,5`");
    }
    Tree list = deem_piece_tree(reader, piece, TREE_LIST);
    Tree *items = ARENA_RAW(reader->arena, Tree, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = read_number(reader, parts[i], DEEM_FLOAT);
        if (items[i].kind == TREE_BROKEN) return items[i];
    }
    list.list.items = items;
    list.list.count = count;
    return list;
}

/* `'5` and `="5"` keep a spreadsheet from reading more into a text. */
static Piece unguarded(Piece piece) {
    const char *text = piece.text.text;
    size_t length = piece.text.length;
    Piece inner = piece;
    if (*text == '\'') inner = piece_within(piece, 1, length);
    if (length > 3 && *text == '=' && memchr(text + 2, '"', length - 2) == text + length - 1 &&
        text[1] == '"') {
        inner = piece_within(piece, 2, length - 1);
    }
    return inner.text.length ? inner : piece;
}

/* A text may start with `#` or `=`, but nothing else can. */
static bool is_failed_formula(SheetReader *reader, Piece piece, deem_type type, Tree *broken) {
    char first = type == DEEM_STRING ? '\0' : *piece.text.text;
    bool is_overflow = first == '#' && piece.text.length > 1 && piece.text.text[1] == '#';
    if (is_overflow) {
        *broken = refuse(reader, piece, "stands for a value that the spreadsheet could not show",
                         "widen the column or change its format, and save the sheet again");
    } else if (deem_cell_is_error(piece.text) ||
               (first == '#' && is_one_of(piece.text.text[piece.text.length - 1], "!?"))) {
        *broken = refuse(reader, piece, "is the error of a formula that failed",
                         "mend the formula in the spreadsheet, and save the sheet again");
    } else if (first == '=') {
        *broken = refuse(reader, piece, "is a formula, and not its result",
                         "have the spreadsheet save values instead of formulas");
    } else {
        return false;
    }
    return true;
}

static Tree read_value(SheetReader *reader, Piece piece, deem_type type) {
    if (type != DEEM_STRING) piece = unguarded(piece);
    Tree broken;
    if (is_failed_formula(reader, piece, type, &broken)) return broken;
    switch (type) {
    case DEEM_INT:
    case DEEM_FLOAT: return read_number(reader, piece, type);
    case DEEM_BOOL: return read_bool(reader, piece);
    case DEEM_VEC3: return read_vector(reader, piece);
    case DEEM_STRING: return deem_piece_scalar(reader, piece);
    default: return read_name(reader, piece);
    }
}

Tree deem_cell_value(SheetReader *reader, const Cell *cell, deem_type type) {
    if (cell->fault) return deem_report_quote(reader, cell);
    return read_value(reader, deem_piece_of(reader, cell), type);
}

static bool splits_entries(char c) {
    return is_one_of(c, ",;\n");
}

/* The colon of a key that starts at `at`, or else the end. */
static size_t key_end(Letters text, size_t at) {
    while (at < text.length && text.text[at] != ':' && !splits_entries(text.text[at])) at++;
    return at < text.length && text.text[at] == ':' ? at : text.length;
}

/* A comma may also be part of a value, so it ends one only if a key follows. */
static size_t value_end(Letters text, size_t at) {
    while (at < text.length &&
           !(splits_entries(text.text[at]) && key_end(text, at + 1) < text.length)) {
        at++;
    }
    return at;
}

static Piece without_last_comma(Piece piece) {
    size_t length = piece.text.length;
    bool has_comma = length && splits_entries(piece.text.text[length - 1]);
    return has_comma ? piece_within(piece, 0, length - 1) : piece;
}

bool deem_cell_keyed_values(SheetReader *reader, const Cell *cell, deem_type type,
                            KeyedValues *values) {
    if (cell->fault) {
        deem_report_quote(reader, cell);
        return false;
    }
    Piece whole = unguarded(deem_piece_of(reader, cell));
    Tree broken;
    if (is_failed_formula(reader, whole, DEEM_ENUM, &broken)) return false;
    whole = without_brackets(whole, "{}");
    for (size_t at = 0, end; at < whole.text.length; at = end + 1) {
        size_t colon = key_end(whole.text, at);
        end = value_end(whole.text, colon);
        Piece key = piece_within(whole, at, colon);
        Piece value = piece_within(whole, MIN(colon + 1, end), end);
        if (type != DEEM_STRING) value = without_last_comma(value);
        if (!key.text.length || !value.text.length) {
            refuse(reader, piece_within(whole, at, end), "is not a key with its value",
                   "write `key: value`, with commas between several, as in `log: 1, plank: 2`");
            return false;
        }
        TreeEntry entry = {read_name(reader, key)};
        if (entry.key.kind == TREE_BROKEN) return false;
        entry.value = read_value(reader, value, type);
        ARENA_PUSH(reader->arena, *values, entry);
    }
    return true;
}
