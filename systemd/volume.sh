#!/bin/sh
# Unmutes the given sound cards, or all, and turns them up to 0 dB; the box's own volume works
# below that. ALSA starts many cards at -20 dB, and saves levels only at a clean shutdown.
export LC_ALL=C

if [ $# = 0 ]; then
    for card in /sys/class/sound/card*; do
        [ -e "$card" ] && set -- "$@" "${card##*card}"
    done
fi

for card; do
    # Cards name their outputs freely, so take every control but the inputs, which would hiss.
    amixer -c "$card" scontrols | sed 's/^Simple mixer control //' |
        grep -viE "mic|'line'|line in|capture|input|adc|aux|cd'|beep|sidetone|loopback|boost" |
        while read -r control; do
            amixer -c "$card" sget "$control" | grep -qE 'Capabilities:.* p?volume' || continue
            # Above 0 dB a card distorts. Some USB cards have no dB scale, or a false one that
            # calls their lowest level 0 dB: those go to full.
            level=$(amixer -c "$card" sset "$control" playback 0dB unmute 2>/dev/null |
                sed -n 's/^[^[]*\[\([0-9]*\)%\].*/\1/p' | head -n 1)
            [ "${level:-0}" -ge 50 ] || amixer -q -c "$card" sset "$control" playback 100% unmute
        done
done
exit 0
