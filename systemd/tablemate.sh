#!/bin/sh
# Installed as /usr/local/bin/tablemate. Commands that use the box's hardware or games run as the
# service's user: they see what the service sees, and leave no file that it cannot write.
set -eu
program=/opt/tablemate/current/bin/tablemate

case $(id -un):${1-} in
    root:doctor | root:export | root:history | root:import | root:run | root:voice) ;;
    *:doctor | *:export | *:import | *:run | *:voice) exec sudo "$0" "$@" ;;
    *) exec "$program" "$@" ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM HUP
chown tablemate: "$scratch"

group=tablemate rights=-all
as_service() {
    setpriv --reuid tablemate --regid "$group" --init-groups \
        --inh-caps "$rights" --ambient-caps "$rights" "$@"
}
# A home folder is usually closed to other users.
case $1 in
    import) rights=+dac_read_search ;;
    export)
        # The caller's group may edit what is written.
        rights=+dac_override group=${SUDO_GID:-0}
        umask 002
        ;;
    *) as_service test -x "$PWD" || cd "$scratch" ;;
esac
# shellcheck disable=SC2046 # one NAME=value a word
as_service env $(sed -n 's/^Environment=//p' /etc/systemd/system/tablemate.service) \
    LG_WD="$scratch" "$program" "$@"
