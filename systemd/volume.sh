#!/bin/sh
# Unmutes the given sound cards, or all, and sets them to [audio] hardware_level; the box's own
# volume works below that. ALSA starts many cards at -20 dB, and saves levels only at a clean
# shutdown.
export LC_ALL=C
settings=${TABLEMATE_SETTINGS:-/etc/tablemate/settings.toml}
state=${TABLEMATE_STATE:-/var/lib/tablemate}
on_card=${TABLEMATE_CARD:-/boot/firmware}/tablemate/settings.toml

names_level() { [ -r "$1" ] && tr -d '\0' <"$1" | grep -qi '^[^#]*level'; }
was_taken() { grep -qs hardware_level "$state"/taken*.json; }

# At the first start this runs before the box has taken the card's settings.
if names_level "$on_card" && ! was_taken; then settings=$on_card; fi

percent=100
# Python is slow to start on a small Pi, so it is asked only if the setting may be there.
if names_level "$settings" || was_taken; then
    # Whoever sets it has a strong amplifier: if it cannot be read, nothing is turned up.
    percent=$("${0%/*}/../bin/python" -c '
import pathlib, sys
from pi_app.errors import UserError
from pi_app.files.taken import settings_in_force
config, state = map(pathlib.Path, sys.argv[1:])
try:
    print(settings_in_force(config if config.exists() else None, state).audio.hardware_level)
except UserError as error:
    sys.exit(f"The sound cards keep their levels. {error}")
' "$settings" "$state") || exit 0
fi
# 100 % is 0 dB, above which a card distorts, and each halving is 6 dB less.
decibels=$(awk "BEGIN { printf \"%.0f\", 20 * log($percent / 100) / log(10) }")
# Some USB cards have no dB scale, or a false one that calls their lowest level 0 dB. They are
# known by ending up below this part of their range, and are set by percent instead.
lowest=$((percent == 100 ? 50 : 1))

if [ $# = 0 ]; then
    for card in /sys/class/sound/card*; do
        [ -e "$card" ] && set -- "$@" "${card##*card}"
    done
fi

is_playback_volume() {
    # An input that is played back would hiss, and a tone control is no volume.
    echo "$2" | grep -qiE "mic|'line'|line in|capture|input|adc|aux|cd'|beep|sidetone|loopback" &&
        return 1
    echo "$2" | grep -qiE "boost|bass'|treble|tone|3d|'eq|bypass" && return 1
    case $(amixer -c "$1" sget "$2" | grep Capabilities:) in
    *" pvolume"*) ;;
    # ALSA says this of any number with no direction, be it an amplifier's level or an overclock.
    *" volume"*) echo "$2" | grep -qiE "^'(master|speaker|headphone|pcm|digital|channels)'" ;;
    *) return 1 ;;
    esac
}

# The Pi's HDMI has no volume control until it is first played on, which is after this script.
make_hdmi_control() {
    amixer -c "$1" info | grep -q "^Card .*'vc4hdmi" || return 0
    ALSA_CONFIG_PATH=/usr/share/alsa/alsa.conf:${0%/*}/hdmi-volume.conf \
        aplay --quiet --device "hdmi_volume:$1" --file-type raw --format dat /dev/null
}

for card; do
    make_hdmi_control "$card"
    amixer -c "$card" scontrols | sed 's/^Simple mixer control //' |
        while read -r control; do
            is_playback_volume "$card" "$control" || continue
            level=$(amixer -c "$card" sset "$control" -- playback "${decibels}dB" unmute 2>/dev/null |
                sed -n 's/^[^[]*\[\([0-9]*\)%\].*/\1/p' | head -n 1)
            [ "${level:-0}" -ge "$lowest" ] ||
                amixer -q -c "$card" sset "$control" playback "$percent%" unmute
        done
done
exit 0
