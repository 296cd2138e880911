# shellcheck shell=bash
# Checks that no folder includes one above it.

# The folders of src/ that each one may include, besides itself and the public headers.
layers_below() {
    case $1 in
    include | base | bindings | package) ;;
    model | document) echo base ;;
    utility | planner) echo base model ;;
    loader) echo base model document ;;
    world) echo base model utility planner ;;
    lint) echo base model document loader utility planner ;;
    host) echo base model document loader utility planner world ;;
    lsp | studio) echo base model document loader utility planner world host lint ;;
    cli) echo base model document loader utility planner world host lint lsp studio ;;
    *) return 1 ;;
    esac
}

# Each folder of the planner may include those before it.
PLANNER_LAYERS=(solver ground heuristic counting search explain)

check_planner_layers() {
    local folder later status=0 rest=("${PLANNER_LAYERS[@]}")
    for folder in "${PLANNER_LAYERS[@]}"; do
        rest=("${rest[@]:1}")
        for later in "${rest[@]}"; do
            grep -rn "#include \"planner/$later/" "src/planner/$folder" |
                sed "s|#include.*| error: $folder may not include $later|" | grep . && status=1
        done
    done
    return $status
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
        { grep -rnE --include='*.[ch]' '^ *# *include' "$folder" || true; } |
            awk -F '["<>]' -v layer="$layer" -v allowed=" $layer $allowed " \
                -v layers=" .. $(cd src && printf '%s ' *)" '{
                used = substr($2, 1, index($2, "/") - 1)
                wrong = used != "" && index(layers, " " used " ") && !index(allowed, " " used " ")
                if ($2 ~ /^(yaml|(cjson\/)?cJSON)\.h$/) wrong = layer != "document" && layer != "lsp"
                if (!wrong) next
                sub(/ *#.*/, "", $1)
                print $1 " error: " layer " may not include " $2
                failed = 1
            } END { exit failed }' || status=1
    done
    check_planner_layers || status=1
    return $status
}
