# Drives headless Chromium through ChromeDriver, which listens on a free loopback port.

export PAGE=$BUILD/share/cvtsim/explorer.html

start_browser() {
    local folder=$1 port='' flags
    flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --disable-dev-shm-usage
        --disable-ipc-flooding-protection --hide-scrollbars
        '--host-resolver-rules=MAP * ~NOTFOUND' "--user-data-dir=$folder/profile")
    ((EUID != 0)) || flags+=(--no-sandbox)

    chromedriver --port=0 >"$folder/driver.log" 2>&1 3>&- &
    export DRIVER_PID=$!
    for _ in {1..200}; do
        sleep 0.05
        port=$(sed -n 's/.*started successfully on port \([0-9]*\).*/\1/p' "$folder/driver.log")
        [[ -z $port ]] || break
    done
    [[ -n $port ]] || { cat "$folder/driver.log"; return 1; }

    local capabilities session
    capabilities=$(printf '%s\n' "${flags[@]}" | jq -Rn --arg binary "$(command -v chromium)" '
        {capabilities: {alwaysMatch: {
            "goog:chromeOptions": {$binary, args: [inputs]},
            "goog:loggingPrefs": {browser: "SEVERE", performance: "ALL"}}}}')
    export DRIVER=http://127.0.0.1:$port/session
    session=$(webdriver '' "$capabilities" .sessionId) || return
    DRIVER+=/$session
}

stop_browser() {
    curl -s --noproxy '*' --max-time 20 -X DELETE "$DRIVER" >/dev/null || true
    kill "$DRIVER_PID"
}

# webdriver PATH JSON [FILTER]: posts a command, and prints what the filter makes of its value.
webdriver() {
    local reply
    reply=$(curl -sS --noproxy '*' --fail-with-body --max-time 60 -d "$2" "$DRIVER$1") ||
        { echo "$1: ${reply%%\"stacktrace*}" >&2; return 1; }
    [[ -z ${3-} ]] || jq -r ".value | $3" <<<"$reply"
}

json_string() {
    local text=${1//\\/\\\\}
    text=${text//\"/\\\"}
    printf '"%s"' "${text//$'\n'/\\n}"
}

# in_page BODY: runs the body of an async function, with probes.js in scope, and prints its value.
in_page() {
    local script
    script="$(<"$ROOT/tests/explorer/probes.js") return (async () => { $1 })();"
    webdriver /execute/sync "{\"args\": [], \"script\": $(json_string "$script")}" '. // empty'
}

# load_page [FRAGMENT]: loads the page afresh.
load_page() {
    webdriver /url '{"url": "about:blank"}'
    webdriver /url "{\"url\": $(json_string "file://$PAGE#${1-}")}"
    in_page 'await started()'
}

# follow FRAGMENT: follows a link within the loaded page.
follow() {
    in_page "follow($(json_string "$1"))"
}

# shows SELECTOR TEXT ...: each element's text, or a control's value, is exactly that.
shows() {
    local checks=''
    while (($#)); do
        checks+="expect($(json_string "$1"), $(json_string "$2"));"
        shift 2
    done
    in_page "$checks"
}

element() {
    webdriver /element "{\"using\": \"css selector\", \"value\": $(json_string "$1")}" '.[]'
}

click() {
    webdriver "/element/$(element "$1")/click" '{}'
}

# press KEY...: a key is a character, or one of the names below.
press() {
    local -A codes=([Tab]=E004 [Enter]=E007 [End]=E010 [Left]=E012
        [Right]=E014 [Down]=E015)
    local key value actions=''
    for key; do
        value=$(json_string "$key")
        [[ -z ${codes[$key]-} ]] || value="\"\\u${codes[$key]}\""
        actions+=",{\"type\": \"keyDown\", \"value\": $value}, {\"type\": \"keyUp\", \"value\": $value}"
    done
    webdriver /actions "{\"actions\": [{\"type\": \"key\", \"id\": \"keys\", \"actions\": [${actions#,}]}]}"
}

# type_into SELECTOR TEXT: replaces a field's text, key by key.
type_into() {
    local select_all='\uE009a\uE000' text
    text=$(json_string "$2")
    webdriver "/element/$(element "$1")/value" "{\"text\": \"$select_all${text#\"}}"
}

# screen WIDTH HEIGHT [PIXEL-RATIO]
screen() {
    webdriver /goog/cdp/execute "{\"cmd\": \"Emulation.setDeviceMetricsOverride\", \"params\":
        {\"width\": $1, \"height\": $2, \"deviceScaleFactor\": ${3:-1}, \"mobile\": false}}"
}

# Each prints what the browser has logged since it was last asked.
page_errors() {
    webdriver /se/log '{"type": "browser"}' '.[].message'
}

page_requests() {
    webdriver /se/log '{"type": "performance"}' '.[].message | fromjson | .message |
        select(.method == "Network.requestWillBeSent") | .params.request.url'
}
