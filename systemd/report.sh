#!/bin/sh
# Puts a report where any computer can read it: a box with no picture cannot show one.
# It needs no Python, which may be what failed, and runs as root, who may read the logs.
set -u
# Tests name a folder that stands in for /.
root=${TABLEMATE_ROOT:-}
card=$root/boot/firmware
report=$card/tablemate/report.txt

# With the service's rights, so that a link in its folder cannot lead to what only root may read.
read_findings() {
    setpriv --reuid tablemate --regid tablemate --clear-groups \
        head --bytes 200000 "$root/var/lib/tablemate/report.txt" 2>/dev/null
}

service_log() {
    journalctl --boot --unit tablemate.service --output short-monotonic --no-hostname --no-pager
}

heading() { printf '\n== %s\n' "$1"; }

describe_system() {
    heading "Board"
    tr '\0' '\n' <"$root/proc/device-tree/model"
    grep -E '^(MemTotal|MemAvailable|CmaTotal|CmaFree):' "$root/proc/meminfo"
    heading "Screen connectors"
    for connector in "$root"/sys/class/drm/card*-*; do
        [ -e "$connector" ] || continue
        echo "${connector##*/}: $(cat "$connector/status") $(head -n 1 "$connector/modes")"
    done
    heading "Sound cards"
    cat "$root/proc/asound/cards"
    heading "SDL's errors"
    # The box quotes some after "SDL:", and SDL prints the others itself.
    service_log | grep -E 'SDL: |ERROR: ' | head -n 20
    heading "The service's log"
    # A slow sound card repeats one line many times a second. The 14 characters are the time.
    service_log | uniq --skip-chars 14 | tail -n 300
    heading "The kernel's log"
    dmesg | tail -n 2000
}

write_report() {
    text=$(
        if [ "$1" ]; then
            printf '%s\n\n%s\n' "$1" "All above is from the latest fault, maybe at an earlier start."
        fi
        describe_system 2>&1
    )
    # The Pi cannot start without this partition, so it is writable only for a moment.
    if findmnt --options ro --mountpoint "$card" >/dev/null; then
        trap 'mount -o remount,ro "$card"' EXIT
        trap 'exit 1' TERM
        mount -o remount,rw "$card" || exit
    fi
    mkdir -p "${report%/*}" && printf '%s\n' "$text" >"$report" && sync --file-system "$report"
}

# systemd does not start this again for findings that come while it runs.
while :; do
    findings=$(read_findings)
    (write_report "$findings") || exit
    [ "$(read_findings)" != "$findings" ] || break
done
