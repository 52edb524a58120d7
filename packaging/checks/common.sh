#!/usr/bin/env bash
# Sourced by each check. It gives $root, the checkout, and $work, a folder that goes when the check ends.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect TEXT COMMAND...: the command succeeds, and prints TEXT.
expect() {
    local output
    output=$("${@:2}" 2>&1) || fail "${*:2}"$'\n'"$output"
    [[ $output == *"$1"* ]] || fail "${*:2} did not print '$1', but:"$'\n'"$output"
}

# eventually COMMAND...: repeats it until it succeeds.
eventually() {
    for _ in {1..240}; do
        "$@" && return
        sleep 0.5
    done
    fail "$*"
}

# write_drafter FOLDER: the example's header, as a real but sparse checkpoint.
write_drafter() {
    local header=$root/resources/example-header.json file=$1/dflash-q36-27b.safetensors size data
    size=$(stat -c %s "$header")
    data=$(grep -o '[0-9]*\]}$' "$header" | tr -d ']}')
    mkdir -p "$1"
    printf '%b' "$(printf '\\x%02x' $((size & 255)) $((size >> 8)) 0 0 0 0 0 0)" | cat - "$header" >"$file"
    truncate -s "+$data" "$file"
}

# cli_job SYSTEM FOLDER COMMAND...: the main job. COMMAND runs the CLI, which sees FOLDER of the root SYSTEM.
cli_job() {
    local system=$1 folder=$2 cli=("${@:3}")
    write_drafter "$system$folder"
    expect '"kind": "dflash"' "${cli[@]}" infer "$folder/dflash-q36-27b.safetensors" --json
    expect '' "${cli[@]}" export "$folder/dflash-q36-27b.safetensors" --bundle "$folder/drafter" --strict
    expect '"hidden_size": 5120' cat "$system$folder/drafter/config.json"
    expect '' "${cli[@]}" check "$folder/drafter" --target Qwen/Qwen3.6-27B
    expect 'vllm serve' "${cli[@]}" launch "$folder/drafter" --engine vllm
    echo "The CLI did the main job: ${cli[*]}"
}

# press KEY TITLE: in the window whose title matches.
press() {
    xdotool search --onlyvisible --name "$2" windowfocus key --window 0 "$1" 2>/dev/null
}

# press_export FILE: one step towards exporting. It succeeds once FILE exists.
press_export() {
    press Return '^Export$' || press ctrl+s '^dflash.*Shapewright'
    [[ -f $1 ]]
}

# window_job SYSTEM FOLDER COMMAND...: after cli_job, exports by keyboard under Xvfb, and expects the CLI's bytes.
# SCREENSHOT may name a file for a picture of it, which needs ImageMagick.
window_job() (
    local folder=$1$2
    Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1600x1000x24 3>"$work/display" 2>/dev/null &
    # shellcheck disable=SC2046 # Each id is a word.
    trap 'kill $(jobs -p) 2>/dev/null' EXIT
    eventually test -s "$work/display"
    DISPLAY=:$(<"$work/display")
    export DISPLAY
    QT_QPA_PLATFORM=xcb XDG_CONFIG_HOME=$2/settings LC_ALL=C.UTF-8 LANGUAGE='' "${@:3}" "$2/dflash-q36-27b.safetensors" &
    eventually press_export "$folder/config.json"
    cmp "$folder/config.json" "$folder/drafter/config.json"
    if [[ -n ${SCREENSHOT:-} ]]; then import -window root "$SCREENSHOT"; fi
    echo "The window did the main job: ${*:3}"
)
