#!/usr/bin/env bash
# Installs the built game on a new French Windows that has no Python, uses it, and removes it.
set -euo pipefail
trap 'echo "Failed at line $LINENO." >&2' ERR
cd "$(dirname "$0")/../.."
source .ci/windows/wine.sh

need_packages xdotool imagemagick locales
installer=$(ls -t "$PWD"/dist/Hexfire-*-setup.exe | head -n 1)
export WINEPREFIX=$work/laptop
rm -rf "$WINEPREFIX" "$work/screenshots" && mkdir -p "$work/screenshots" "$work/locales"
# Wine takes Windows' language from the locale.
localedef -i fr_FR -f UTF-8 "$work/locales/fr_FR.UTF-8"
export LOCPATH=$work/locales LANG=fr_FR.UTF-8
start_wine

profile=$WINEPREFIX/drive_c/users/$(id -un)
program=$profile/AppData/Local/Programs/Hexfire
data=$profile/AppData/Local/hexfire
share=$WINEPREFIX/dosdevices/unc/nas/jdr
mkdir -p "$share"
cd "$profile"

step() { echo "== $*"; }
photograph() { sleep 3; import -window root "$work/screenshots/$1.png"; }
exists() { compgen -G "$1" > /dev/null; }
gone() { ! "$@"; }
window() { xdotool search --onlyvisible --name "$1" 2> /dev/null | tail -n 1 | grep .; }
press() { xdotool windowfocus "$(window "$1")" sleep 1 key "${@:2}"; }
double_click() { piped start "$@" & }
commands() { piped "$program/hexfire-cli.exe" "$@"; }

wait_for() {
    local deadline=$((SECONDS + 300))
    until "$@" > /dev/null; do
        [ $SECONDS -lt $deadline ] || { photograph stuck; echo "Gave up waiting for: $*" >&2; exit 1; }
        sleep 1
    done
}

leave() {
    press "$1" ctrl+q
    wait_for gone window "$1"
}

step "The installer, page by page"
double_click /unix "$installer"
wait_for window "Installation de Hexfire"
photograph installer
press "Installation de Hexfire" Return
wait_for eval 'piped reg query "HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Hexfire" /v EstimatedSize'
photograph installed
cp "$python/ucrtbase.dll" "$program" # for Wine only
exists "$profile/Desktop/Hexfire.lnk"
exists "$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Hexfire.lnk"
exists "$program/licences/reportlab-*"
exists "$program/_internal/game/_data/docs/fr/installing.md"

step "Its last page starts the game"
press "Installation de Hexfire" Return
wait_for window '^Hexfire$'
photograph menu
leave '^Hexfire$'

step "The commands: battles in workers, a PDF out and in again, a closed pipe"
commands simulate tutorial --battles 4 --jobs 2 --no-plans | grep █ > /dev/null
commands export tutorial -o deck.pdf
commands import deck.pdf -o from-paper.toml
commands check derelict
{ wine "$program/hexfire-cli.exe" show marigold < /dev/null 2> >(cat >&2) || echo $? > status; } | true
grep -qx 141 status

step "Battles in workers again, with no console"
double_click /unix "$program/Hexfire.exe" simulate tutorial --battles 4 --jobs 2 --no-plans --csv 'C:\battles.csv'
wait_for exists "$WINEPREFIX/drive_c/battles.csv"

step "A fight, saved on a network share"
double_click /unix "$program/Hexfire.exe" play derelict
wait_for exists "$data/autosaves/*.hexfire"
wait_for window 'pave'
photograph fight
press 'pave' ctrl+s sleep 2 key ctrl+a
xdotool type --delay 80 '\\nas\jdr\partie 1'
xdotool key Return
wait_for exists "$share/partie 1.hexfire"
leave 'pave'

step "A double click on that save"
# Windows looks among the user's own associations. Wine 8 looks only among the machine's.
for key in .hexfire Hexfire.Save; do piped reg copy "HKCU\Software\Classes\\$key" "HKCR\\$key" /s /f > /dev/null; done
double_click '\\nas\jdr\partie 1.hexfire'
wait_for window 'pave'
photograph save
leave 'pave'

step "A double click on a damaged save, with none to offer instead"
touch empty.hexfire
HEXFIRE_HOME='C:\empty' double_click empty.hexfire
wait_for window '^Hexfire$'
photograph refusal
press '^Hexfire$' Return
wait_for gone window '^Hexfire$'

step "The editor exports a PDF, and tests the map"
double_click /unix "$program/Hexfire.exe" edit tutorial
wait_for window 'Pont d'
press 'Pont d' sleep 3 key ctrl+p
photograph export
xdotool key Return sleep 2 key ctrl+a type --delay 80 'C:\plan'
xdotool key Return
wait_for exists "$WINEPREFIX/drive_c/plan.pdf"
photograph exported
xdotool key Return sleep 2 key F6
wait_for window 'Test'
sleep 60
photograph test
leave 'Test'

step "The uninstaller leaves the user's files"
gone exists "$data/*error*"
rm "$program/ucrtbase.dll"
double_click /unix "$program/uninstall.exe"
wait_for window "installation de Hexfire"
photograph uninstaller
press "installation de Hexfire" Return
wait_for gone eval 'piped reg query "HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Hexfire"'
for removed in "$program" "$profile/Desktop/Hexfire.lnk"; do gone exists "$removed"; done
gone piped reg query 'HKCU\Software\Classes\.hexfire' > /dev/null
exists "$data/autosaves/*.hexfire"
echo "All went well. The screenshots are in $work/screenshots."
