#!/bin/bash
# unprivileged.sh COMMAND...: runs it here, or for root as the user nobody in a copy of this tree.
set -euo pipefail
((EUID == 0)) || exec "$@"
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
cp -a . "$home/tree"
chown -R nobody "$home"
cd "$home/tree"
setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups \
    env -i HOME="$home" PATH=/usr/local/bin:/usr/bin:/bin "$@"
