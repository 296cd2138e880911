/* Unity's curves as a `curves:` section. */
#include "base/number.h"
#include "cli/output.h"
#include "cli/unity.h"
#include "document/characters.h"
#include "document/quoting.h"

typedef struct Import {
    Session *session;
    Writer writer;
    Map uses; /* of each name */
    ExitCode code;
} Import;

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* Adds the words of `HTTPRange 2` as `http_range_2`. What is not ASCII parts words, since not
 * every such character may stand in a name. */
static void add_words(Writer *name, const char *text, size_t length) {
    bool starts_word = true;
    for (size_t i = !strncmp(text, "m_", 2) ? 2 : 0; i < length; i++) {
        char c = text[i];
        if (!is_ascii_letter(c) && !is_ascii_digit(c)) {
            starts_word = true;
            continue;
        }
        bool ends_capitals = is_ascii_letter(text[i + 1]) && !is_capital(text[i + 1]);
        starts_word |= i && is_capital(c) && (!is_capital(text[i - 1]) || ends_capitals);
        if (starts_word && name->length) deem_write(name, "_");
        if (!name->length && is_ascii_digit(c)) deem_write(name, "curve_");
        deem_write_format(name, "%c", is_capital(c) ? c - 'A' + 'a' : c);
        starts_word = false;
    }
}

static const char *unused_name(Import *import, const char *stem) {
    Arena *arena = &import->session->arena;
    deem_name handle = deem_name_of(stem);
    uint32_t uses = map_get(&import->uses, handle) + 1;
    const char *name = stem;
    for (uint32_t number = uses + 1; map_get(&import->uses, deem_name_of(name)) != NO_INDEX;) {
        deem_map_put(arena, &import->uses, handle, number - 1);
        name = deem_arena_format(arena, "%s_%u", stem, (unsigned)number++);
    }
    deem_map_put(arena, &import->uses, deem_name_of(name), 0);
    return name;
}

/* After its object, or else its file; and after its field too, if it is not the only one. */
static const char *name_for(Import *import, const char *path, const UnityCurve *curve,
                            bool is_alone) {
    Writer name = deem_growing_writer(&import->session->arena);
    add_words(&name, curve->object, strlen(curve->object));
    if (!name.length) {
        const char *file = path + strlen(path);
        while (file > path && !is_path_separator(file[-1])) file--;
        add_words(&name, file, strcspn(file, "."));
    }
    if (!is_alone || !name.length) add_words(&name, curve->field, strlen(curve->field));
    static const char *const unfit[] = {"", "and", "or", "not"};
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        if (!strcmp(name.buffer, unfit[i])) add_words(&name, "curve", strlen("curve"));
    }
    return unused_name(import, name.buffer);
}

static void write_key(Writer *writer, const CurveKey *key) {
    const float parts[] = {key->time,      key->value,     key->in_slope,
                           key->out_slope, key->in_weight, key->out_weight};
    bool is_weighted = !isnan(key->in_weight) || !isnan(key->out_weight);
    deem_write(writer, is_weighted ? "    - {" : "    - [");
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        if (isnan(parts[i])) continue;
        if (i) deem_write(writer, ", ");
        if (is_weighted)
            deem_write_format(writer, "%s: ", deem_point_keys.keys[POINT_TIME + i].name);
        deem_write(writer, isinf(parts[i]) ? ".inf" : deem_float_text(parts[i]).text);
    }
    deem_write(writer, is_weighted ? "}\n" : "]\n");
}

static void write_curve(Import *import, const char *path, const UnityCurve *curve, bool is_alone) {
    Session *session = import->session;
    unsigned line = curve->line;
    if (curve->is_of_vectors) {
        deem_caution(session, "%s:%u: a curve of vectors is left out", path, line);
        return;
    }
    if (curve->mistake) {
        deem_complain(session, "%s:%u: %s", path, line, curve->mistake);
        import->code = MAX(import->code, EXIT_FINDINGS);
        return;
    }
    const char *name = name_for(import, path, curve, is_alone);
    if (curve->wraps) {
        deem_caution(session,
                     "%s:%u: `%s` repeats beyond its keys in Unity, but here holds its ends", path,
                     line, name);
    }
    deem_write(&import->writer, "  ");
    deem_write_yaml_string(&import->writer, name, false);
    deem_write(&import->writer, ":\n");
    EACH (const CurveKey, key, curve->keys) write_key(&import->writer, key);
}

static bool is_sole_curve(UnityCurves curves, const UnityCurve *curve) {
    return (curve == curves.items || curve[-1].object != curve->object) &&
           (curve + 1 == curves.items + curves.count || curve[1].object != curve->object);
}

static ExitCode import_file(Import *import, const char *path) {
    Session *session = import->session;
    FileBytes file;
    FileError error = deem_file_read(&session->arena, path, PROJECT_BYTE_LIMIT, &file);
    if (error) {
        deem_complain(session, "cannot read `%s`: %s", path, deem_file_error_text(error));
        return EXIT_USAGE;
    }
    if (strlen(file.data) != file.length) {
        deem_complain(session, "`%s` is not UTF-8 text", path);
        deem_advise(session, "in Unity's Editor settings, set Asset Serialization to Force Text");
        return EXIT_FINDINGS;
    }
    bool is_whole;
    UnityCurves curves = deem_unity_curves(&session->arena, file, &is_whole);
    if (!is_whole) {
        deem_complain(session, "`%s` is past the limit of nesting %d deep", path, NESTING_LIMIT);
        return EXIT_FINDINGS;
    }
    if (!curves.count) deem_caution(session, "`%s` has no AnimationCurve with keys", path);
    EACH (const UnityCurve, curve, curves) {
        write_curve(import, path, curve, is_sole_curve(curves, curve));
    }
    return EXIT_OK;
}

ExitCode deem_command_import(Session *session) {
    Import import = {session, deem_growing_writer(&session->arena)};
    deem_write(&import.writer, "# A key is [time, value, in_slope, out_slope].\ncurves:\n");
    EACH (const char *, path, session->arguments.operands) {
        ExitCode code = import_file(&import, *path);
        import.code = MAX(import.code, code);
    }
    if (import.code != EXIT_OK) return import.code;
    if (import.uses.count) return deem_deliver(session, import.writer.buffer);
    deem_complain(session, "there is no curve to import");
    return EXIT_FINDINGS;
}
