#!/bin/bash
# picture.sh FILE: takes the manual's picture of the explorer in $BUILD.
set -euo pipefail
ROOT=$(dirname "$0")/../..
# shellcheck source=browser.bash
source "$ROOT/tests/explorer/browser.bash"

folder=$(mktemp -d)
trap 'stop_browser; rm -rf "$folder"' EXIT
start_browser "$folder"
screen 1250 568 1.5
load_page x=1.95
webdriver /goog/cdp/execute '{"cmd": "Page.captureScreenshot", "params": {}}' .data | base64 -d >"$1"
