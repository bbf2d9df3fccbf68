# Drives a headless browser through its WebDriver, which listens on a free loopback port.

export PAGE=$BUILD/share/cvtsim/explorer.html

export RESULT='#result-summary code'

# run_driver LOG PATTERN COMMAND...: starts a driver, whose log names its port after the pattern.
run_driver() {
    local port=''
    "${@:3}" >"$1" 2>&1 3>&- &
    export DRIVER_PID=$!
    for _ in {1..200}; do
        sleep 0.05
        port=$(sed -n "s/.*$2\\([0-9]*\\).*/\\1/p" "$1")
        [[ -z $port ]] || break
    done
    [[ -n $port ]] || { cat "$1"; return 1; }
    export DRIVER=http://127.0.0.1:$port/session
}

open_session() {
    local session
    session=$(webdriver '' "{\"capabilities\": {\"alwaysMatch\": $1}}" .sessionId) || return
    DRIVER+=/$session
}

start_chromium() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --disable-dev-shm-usage
        --disable-ipc-flooding-protection --hide-scrollbars
        '--host-resolver-rules=MAP * ~NOTFOUND' "--user-data-dir=$1/profile")
    ((EUID != 0)) || flags+=(--no-sandbox)
    run_driver "$1/driver.log" 'started successfully on port ' chromedriver --port=0
    open_session "$(printf '%s\n' "${flags[@]}" | jq -Rn --arg binary "$(command -v chromium)" '
        {"goog:chromeOptions": {$binary, args: [inputs]},
         "goog:loggingPrefs": {browser: "SEVERE", performance: "ALL"}}')"
}

# FIREFOX is a prefix that holds Firefox and geckodriver.
start_firefox() {
    run_driver "$1/driver.log" 'Listening on 127.0.0.1:' env HOME="$1" LD_LIBRARY_PATH="$FIREFOX/lib" \
        "$FIREFOX/bin/geckodriver" --port 0 --websocket-port 0
    open_session "$(jq -n --arg binary "$FIREFOX/bin/FirefoxApp/firefox" '{"moz:firefoxOptions":
        {$binary, args: ["-headless"], prefs: {"network.dns.disabled": true}}}')"
}

start_browser() {
    if [[ ${FIREFOX-} ]]; then start_firefox "$1"; else start_chromium "$1"; fi
}

stop_browser() {
    curl -s --noproxy '*' --max-time 20 -X DELETE "$DRIVER" >/dev/null || true
    kill "$DRIVER_PID"
}

# webdriver PATH JSON [FILTER]: posts a command, and prints what the filter makes of its value.
webdriver() {
    local reply
    reply=$(curl -sS --noproxy '*' --fail-with-body --max-time 60 -H 'Content-Type: application/json' -d "$2" "$DRIVER$1") ||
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

# each_link BODY: follows the link in the first word of each line, then runs BODY in the page,
# with the rest of the line in `rest`.
each_link() {
    in_page "for (const line of $(json_string "$(cat)").split('\n')) {
        const [, link, rest] = /^(\S+) *(.*)/.exec(line);
        follow(link);
        $1;
    }"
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
    local -A codes=([Tab]=E004 [Backspace]=E003 [Enter]=E007 [End]=E010 [Left]=E012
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
    local field
    field=$(element "$1")
    webdriver "/element/$field/value" '{"text": "\uE009a"}' # Control-A
    webdriver "/element/$field/value" "{\"text\": $(json_string "$2")}"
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
