# What both Windows scripts share: Wine on a virtual display, and a Windows Python that holds this checkout's game.
# Sourced from the top of the checkout. All is made in $work, which may be deleted at any time.

work=${HEXFIRE_WINDOWS_FOLDER:-${XDG_CACHE_HOME:-$HOME/.cache}/hexfire-windows}
mkdir -p "$work"
work=$(realpath "$work")
python=$work/python

export WINEPREFIX=$work/prefix WINEARCH=win64 WINEDEBUG=-all
# Wine asks for no download and adds nothing to this desktop's menus. numpy needs Microsoft's C library, not Wine's.
export WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d;ucrtbase=n,b"
export LANG=C.UTF-8
unset PYTHONPATH HEXFIRE_HOME LANGUAGE LC_ALL LC_MESSAGES

need_packages() {
    if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2> /dev/null | grep -cx installed)" != $# ]; then
        local as_root=$([ "$(id -u)" = 0 ] || echo sudo)
        $as_root apt-get update -qq
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
    fi
}

wine() { /usr/lib/wine/wine64 "$@"; }

# Python under Wine cannot start on a terminal or a plain file: it gets pipes.
piped() { wine "$@" < /dev/null 2>&1 | cat; }

on_windows() { printf 'Z:%s' "${1//\//\\}"; }

windows_python() { WINEPATH="$(on_windows "$python");$(on_windows "$python/Library/bin")" piped "$python/python.exe" "$@"; }

start_wine() {
    need_packages wine wine64 fonts-wine xvfb python3-venv
    local number
    exec {number}< <(exec Xvfb -displayfd 1 -screen 0 1366x768x24 -noreset -nolisten tcp 2> /dev/null)
    display_process=$!
    trap '/usr/lib/wine/wineserver -k || true; kill $display_process' EXIT
    read -r -u "$number" number
    export DISPLAY=:$number
    if [ ! -e "$WINEPREFIX/ready" ]; then
        piped wineboot -i
        piped winecfg -v win10
        touch "$WINEPREFIX/ready"
    fi
}

make_windows_python() {
    type micromamba > /dev/null || { echo "Install micromamba first: it fetches conda-forge's Python for Windows." >&2; exit 1; }
    rm -rf "$python" "$work/wheel"
    # Wine 8 cannot run Python 3.12.
    micromamba create -q -y -r "$work/conda" -p "$python" --override-channels -c conda-forge --platform win-64 python=3.11
    # Packages made for every system land where Linux would keep them.
    cp -r "$python"/lib/python3.11/site-packages/* "$python/Lib/site-packages/"
    rm -rf "${python:?}/lib" "${python:?}/bin"

    [ -x "$work/venv/bin/pip" ] || python3 -m venv "$work/venv"
    "$work/venv/bin/pip" wheel -q --no-deps --wheel-dir "$work/wheel" .
    # pip judges markers as Linux, so what only Windows needs is named.
    "$work/venv/bin/pip" install -q --upgrade --no-compile --platform win_amd64 --python-version 3.11 --only-binary :all: \
        --target "$python/Lib/site-packages" "$(echo "$work"/wheel/*.whl)[test]" "pyinstaller>=6,<7" colorama pefile pywin32-ctypes
}
