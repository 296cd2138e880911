# shellcheck shell=bash
# Checks that no folder includes one above it.

# The folders of src/ that each one may include, besides itself and the public headers.
layers_below() {
    case $1 in
    include | base | package | playground) ;;
    model | document | navigation) echo base ;;
    state) echo base model ;;
    utility | planner) echo base model state ;;
    loader) echo base model document ;;
    world) echo base model state utility planner ;;
    lint) echo base model document loader state utility planner ;;
    host) echo base model document loader state utility planner world ;;
    lsp | questions) echo base model document loader state utility planner world host lint ;;
    studio) echo base model document loader state utility planner world host lint questions ;;
    cli | bindings) echo base model document loader state utility planner world host lint questions lsp studio ;;
    *) return 1 ;;
    esac
}

# A layer's sub-folders, each of which may include only those before it. `.` is the layer's own
# files. Those that are joined by `+` may not include each other.
SUBFOLDERS=(
    'base . simd os'
    'document . diagnostics parse yaml json sheet obj packed project rewrite'
    'loader syntax keys core expr sections .'
    'planner solver ground heuristic counting search explain .'
    'world core snapshot entity social sense intent level decide+plan+act scenario save .'
    'host watch+text trace+testing'
)

check_subfolders() {
    local layer=$1
    shift
    { grep -rn --include='*.[ch]' "^#include \"$layer/" "src/$layer" || true; } |
        awk -F '[:"]' -v order="$*" '
        function folder(path, depth, parts) {
            return split(path, parts, "/") > depth + 1 ? parts[depth + 1] : "."
        }
        BEGIN {
            for (i = split(order, groups, " "); i; i--)
                for (j = split(groups[i], names, "+"); j; j--) rank[names[j]] = i
        }
        {
            from = folder($1, 2); to = folder($4, 1)
            if ($4 == "planner/planner.h") next # what the folders are there to implement
            if (from in rank && to in rank && (from == to || rank[to] < rank[from])) next
            print $1 ":" $2 ": error: " from " may not include " $4
            failed = 1
        } END { exit failed }'
}

# How variables are laid out is known to their storage, and to the code that numbers their pages.
check_variable_storage() {
    ! grep -rnE --include='*.[ch]' \
        '\b(shared_cells|default_pages|first_cell)\b' src |
        grep -vE '^src/(state/(variable|keyed)_storage\.[ch]|model/(model\.h|finish\.c)):' |
        sed -E 's/^([^:]*:[0-9]+:).*/\1 error: go through state\/variable_storage.h/' | grep .
}

check_layers() {
    local folder layer allowed status=0
    for folder in src/*/ examples/; do
        [ -d "$folder" ] || continue
        layer=$(basename "$folder")
        allowed=
        if [ "$layer" != examples ] && ! allowed=$(layers_below "$layer"); then
            echo "$folder: error: not among the layers that ./dev lists"
            status=1
        fi
        { grep -rnE --include='*.[ch]' --include='*.cpp' '^ *# *include' "$folder" || true; } |
            awk -F '["<>]' -v layer="$layer" -v allowed=" $layer $allowed " \
                -v layers=" .. $(cd src && printf '%s ' *)" '{
                used = substr($2, 1, index($2, "/") - 1)
                wrong = used != "" && index(layers, " " used " ") && !index(allowed, " " used " ")
                if ($2 ~ /^(yaml|(cjson\/)?cJSON)\.h$/) wrong = layer != "document" && layer != "lsp"
                if ($2 ~ /(^|\/)(Recast|Detour)[A-Za-z]*\.h$/) wrong = layer != "navigation"
                if (!wrong) next
                sub(/ *#.*/, "", $1)
                print $1 " error: " layer " may not include " $2
                failed = 1
            } END { exit failed }' || status=1
    done
    for layer in "${SUBFOLDERS[@]}"; do
        # shellcheck disable=SC2086 # Each word is an argument.
        check_subfolders $layer || status=1
    done
    check_variable_storage || status=1
    return $status
}
