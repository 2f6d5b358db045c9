#!/bin/sh
# Install or upgrade Pageglean on Linux or macOS, from the folder that holds this script.
# Its arguments go to `pageglean install`.
set -eu
source=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
programs="${XDG_DATA_HOME:-$HOME/.local/share}/pageglean-program"

PATH="$PATH:$HOME/.local/bin"
if ! command -v uv >/dev/null; then
    echo "Fetching uv, which installs Python programs, from astral.sh"
    curl --location --silent --show-error --fail https://astral.sh/uv/install.sh | sh
fi

# Each installation has a folder of its own, so a browser's host never runs on half of two.
mkdir -p "$programs"
new=$(mktemp -d "$programs/XXXXXX")
echo "Installing Pageglean into $new"
if ! UV_TOOL_DIR="$new" uv tool install --quiet --force --reinstall-package pageglean \
    --python ">=3.11,<3.15" "$source"; then
    rm -rf "$new"
    echo "Pageglean was not installed, and nothing was changed. The lines above say why." >&2
    exit 1
fi
# This puts the `pageglean` command on PATH in new terminals. Browsers do not need it.
UV_TOOL_DIR="$new" uv tool update-shell --quiet 2>/dev/null || true
"$new/pageglean/bin/pageglean" install "$@"

for old in "$programs"/*; do
    [ "$old" = "$new" ] || rm -rf "$old"
done
