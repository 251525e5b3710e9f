#!/bin/sh
# Puts the box's report where any computer can read it: a box with no picture cannot show it.
set -eu
card=/boot/firmware
copy=$card/tablemate/report.txt

# With the service's rights, so that a link in its folder cannot lead to what only root may read.
report=$(setpriv --reuid tablemate --regid tablemate --clear-groups \
    head --bytes 200000 /var/lib/tablemate/report.txt)
# The Pi cannot start without this partition, so it is written no more than need be.
[ "$report" != "$(cat "$copy" 2>/dev/null)" ] || exit 0

if findmnt --options ro --mountpoint "$card" >/dev/null; then
    trap 'mount -o remount,ro "$card"' EXIT
    trap 'exit 1' TERM
    mount -o remount,rw "$card"
fi
mkdir -p "${copy%/*}"
printf '%s\n' "$report" >"$copy"
sync --file-system "$copy"
