#!/bin/sh
# Installs what the browser and PDF tests need, and any Debian packages named, if they are missing.
set -eu

packages="chromium libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core $*"

if command -v chromium >/dev/null && .venv/bin/python -c "import weasyprint" >/dev/null 2>&1; then
    if [ $# = 0 ] || dpkg -s "$@" >/dev/null 2>&1; then
        exit 0
    fi
    packages="$* --no-install-recommends"
fi
install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $packages"
if command -v apt-get >/dev/null && [ "$(id -u)" = 0 ]; then
    sh -c "$install" >/dev/null
elif command -v apt-get >/dev/null && sudo -n true 2>/dev/null; then
    sudo sh -c "$install" >/dev/null
else
    echo "The tests need system packages. On Debian, run this, then the same command again:" >&2
    echo "    sudo apt-get install $packages" >&2
    exit 1
fi
