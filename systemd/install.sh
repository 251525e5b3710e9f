#!/bin/bash
# Turns Raspberry Pi OS Lite into a Tablemate box.
#
# Each run builds a whole new release beside the one in use, tries it, and only then points
# /opt/tablemate/current at it. So a failed or interrupted upgrade leaves a box that works.
set -euo pipefail
umask 022

readonly PREFIX=/opt/tablemate
readonly CURRENT=$PREFIX/current
readonly SETTINGS=/etc/tablemate/settings.toml
readonly STATE=/var/lib/tablemate
readonly HARDWARE_GROUPS=(video render input audio gpio)
# Piper needs about 360 MB beside the game: a 1 GB board has that, a 512 MB board does not.
# The box checks the same limit at every start.
readonly PIPER_MEMORY_KB=$((900000000 / 1024))

readonly PACKAGES=(
    python3-venv alsa-utils espeak-ng passwd polkitd
    # For USB sticks.
    dosfstools exfatprogs ntfs-3g
    # SDL loads these by name at run time, so nothing else would pull them in.
    libdrm2 libegl1 libgbm1 libgl1-mesa-dri libgles2
    # For players' names in other scripts.
    fonts-dejavu-core fonts-noto-core fonts-symbola fonts-wqy-microhei
)
# SVOX Pico, a clearer voice for most languages. Debian keeps it in non-free, which may be off.
readonly PICO=libttspico-utils

declare -rA PLACE_OF=(
    [tablemate.service]=/etc/systemd/system/tablemate.service
    [tablemate-volume@.service]=/etc/systemd/system/tablemate-volume@.service
    [tablemate-stick@.service]=/etc/systemd/system/tablemate-stick@.service
    [tablemate-report.path]=/etc/systemd/system/tablemate-report.path
    [tablemate-report.service]=/etc/systemd/system/tablemate-report.service
    [tablemate-report.timer]=/etc/systemd/system/tablemate-report.timer
    [udev.rules]=/etc/udev/rules.d/99-tablemate.rules
    [polkit.rules]=/etc/polkit-1/rules.d/50-tablemate.rules
    [tablemate.sh]=/usr/local/bin/tablemate
)

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--one-button] [--no-piper]
       sudo systemd/install.sh --uninstall [--purge]

Installs Tablemate and starts it at every boot. Run it again to upgrade: settings and games stay.

  --one-button  the box has only the big button: tap to move, hold to confirm
  --no-piper    leave out the natural voice for names and other languages
  --uninstall   remove Tablemate, but keep its settings and games
  --purge       with --uninstall: delete the settings and games too
END
}

step() { printf '\n== %s\n' "$*"; }
warn() { printf '%s\n' "$@" >&2; }
fail() { warn "$@"; exit 1; }
bad_option() { warn "$@"; exit 2; }

# Not so in a chroot, where an SD card image is being prepared.
booted() { [[ -d /run/systemd/system ]]; }

check_machine() {
    command -v apt-get >/dev/null ||
        fail "This installer is for Raspberry Pi OS. On other computers use: make run"
    [[ $(getconf LONG_BIT) == 64 ]] ||
        fail "This system is 32-bit, and Tablemate needs Raspberry Pi OS Lite (64-bit)."
    /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Tablemate needs Python 3.11 or newer: use Raspberry Pi OS bookworm or trixie."
    [[ -f $source/pyproject.toml ]] ||
        fail "Run the installer from a whole copy of Tablemate: $source has no pyproject.toml."
    if grep -qsE 'overlayroot=tmpfs|boot=overlay' /proc/cmdline; then
        fail "The overlay file system is on, so the install and all games would vanish at power-off." \
            "Switch it off in raspi-config (Performance Options), reboot, and run this again."
    fi
    if desktop_holds_screen; then
        fail "This system starts a desktop, which would keep the screen and the sound to itself." \
            "Use Raspberry Pi OS Lite, or switch the desktop off and run this installer again:" \
            "    sudo systemctl set-default multi-user.target && sudo reboot" \
            "(sudo systemctl set-default graphical.target brings it back.)" \
            "To play on the desktop instead, without installing: make run"
    fi
}

desktop_holds_screen() {
    [[ -L /etc/systemd/system/display-manager.service ]] || return 1
    [[ $(systemctl get-default) == graphical.target ]] ||
        { booted && systemctl --quiet is-active display-manager.service; }
}

# Asks the network only for what is missing.
install_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get -q update || warn "The package lists could not be refreshed; trying the old ones."
    DEBIAN_FRONTEND=noninteractive apt-get -qy -o DPkg::Lock::Timeout=120 \
        -o APT::Keep-Downloaded-Packages=false install --no-install-recommends "${missing[@]}"
}

installed_packages() {
    dpkg-query -Wf '${db:Status-Status} ${binary:Package}\n' | sed -n 's/^installed //p' | sort
}

# What this adds to the system goes again at return_packages.
borrow_packages() {
    local before status=0
    before=$(installed_packages)
    install_packages "$@" || status=$?
    mapfile -t borrowed < <(comm -13 <(echo "$before") <(installed_packages))
    return "$status"
}

# dpkg, unlike apt, refuses to take anything else with them.
return_packages() {
    ((${#borrowed[@]})) || return 0
    dpkg --purge "${borrowed[@]}" >/dev/null || warn "Some of the build tools stay installed."
    borrowed=()
}

create_user() {
    local group
    for group in tablemate "${HARDWARE_GROUPS[@]}"; do
        groupadd --system --force "$group"
    done
    id tablemate &>/dev/null ||
        useradd --system --gid tablemate --home-dir "$STATE" --shell /usr/sbin/nologin tablemate
    usermod --append --groups "$(IFS=,; echo "${HARDWARE_GROUPS[*]}")" tablemate
    install -d "$STATE"
    chown -R tablemate: "$STATE"
}

pip_install() {
    "$release/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir "$@"
}

# Without the lower bound, pip on Python 3.13 installs an old lgpio that is an empty file.
install_lgpio() {
    local wanted='lgpio>=0.2.2.0' system=/usr/lib/python3/dist-packages
    pip_install --only-binary :all: "$wanted" 2>/dev/null && return
    if install_packages python3-lgpio 2>/dev/null; then
        echo "Using the system's python3-lgpio."
        # Only this one: the system's other packages (an old pygame, RPi.GPIO) would clash.
        ln -s -t "$release"/lib/python3*/site-packages "$system"/lgpio* "$system"/_lgpio*
    else
        echo "Building lgpio from source."
        borrow_packages gcc libc6-dev python3-dev swig
        # PYPI=1 builds its C library in, instead of looking for an installed one.
        PYPI=1 pip_install "$wanted"
        return_packages
    fi
}

# The new release's program, as the service's user, in a scratch folder that lgpio can write to.
as_service() {
    (cd "$scratch" && setpriv --reuid tablemate --regid tablemate --init-groups \
        env HOME="$STATE" "$release/bin/$1" "${@:2}")
}

build_release() {
    /usr/bin/python3 -m venv "$release"
    cp -r "$source/systemd" "$release/systemd"
    chmod -R u=rwX,go=rX "$release/systemd"
    pip_install "$source"
    install_lgpio
    # RPi.GPIO's interface on top of lgpio, for `backend = "rpi-gpio"`.
    pip_install --no-deps rpi-lgpio
}

install_pico() {
    install_packages "$PICO" ||
        warn "Going on without $PICO. For a clearer voice, enable apt's non-free and run this again."
}

# In a chroot the memory is that of another machine, and says nothing about the board.
too_small_for_piper() {
    booted && (($(awk '/^MemTotal:/ { print $2 }' /proc/meminfo) < PIPER_MEMORY_KB))
}

install_piper() {
    booted || echo "The board's memory is not known here. For one with 512 MB, use --no-piper."
    if too_small_for_piper; then
        echo "Too little memory for Piper. Names will be spoken by Pico or espeak-ng."
    elif pip_install --only-binary onnxruntime,piper-tts "${source}[piper]"; then
        as_service tablemate voice all --state-dir "$STATE" ||
            warn "Going on without that voice. To try again: sudo tablemate voice all"
    else
        warn "Piper could not be installed. Names will be spoken by Pico or espeak-ng."
    fi
}

try_release() {
    as_service python -c 'import lgpio; lgpio.gpiochip_open'
    printf 'press big\nwait 61\nshot trial.png\n' |
        as_service tablemate simulate - --game watndat --players 4 >/dev/null
}

switch_to() {
    local file
    ln -sfn "$1" "$CURRENT.new"
    # The release must be on the card before anything points at it.
    sync
    mv -T "$CURRENT.new" "$CURRENT"
    for file in "${!PLACE_OF[@]}"; do
        # Going back, the older release may not have it.
        [[ -e $1/systemd/$file ]] || { rm -f "${PLACE_OF[$file]}"; continue; }
        install -D -m 644 "$1/systemd/$file" "${PLACE_OF[$file]}.new"
        [[ $file != *.sh ]] || chmod 755 "${PLACE_OF[$file]}.new"
        sync "${PLACE_OF[$file]}.new"
        mv "${PLACE_OF[$file]}.new" "${PLACE_OF[$file]}"
    done
    systemctl --quiet enable tablemate.service
    sync
    if booted; then
        systemctl daemon-reload
        udevadm control --reload
        udevadm trigger --settle --subsystem-match=gpio --subsystem-match=block
    fi
}

starts_and_stays() {
    local process
    systemctl restart tablemate.service || return
    process=$(systemctl show --value --property MainPID tablemate.service)
    sleep 10
    [[ $process != 0 && -d /proc/$process ]]
}

# Runs however the installer ends.
tidy_up() {
    local status=$? folder
    set +e
    if ((status)) && [[ $previous ]]; then
        if [[ $(readlink "$CURRENT") != "$previous" ]]; then
            switch_to "$previous"
            ! booted || systemctl restart tablemate.service
        fi
        warn "" "The upgrade failed, for the reason above. The box keeps the version it had."
    elif ((status)); then
        warn "" "The install failed, for the reason above. Mend that and run this again."
    fi
    for folder in "$PREFIX"/release-*; do
        [[ $folder == "$(readlink "$CURRENT")" ]] || rm -rf "$folder"
    done
    return_packages
    rm -rf "$scratch"
    sync
}

install_box() {
    check_machine
    mkdir -p "$PREFIX"
    exec 9<"$PREFIX"
    flock --nonblock 9 || fail "The installer is already running."
    previous=$(readlink "$CURRENT" || true)
    scratch=$(mktemp -d)
    trap tidy_up EXIT
    trap 'exit 130' INT TERM HUP

    step "System packages"
    install_packages "${PACKAGES[@]}"
    install_pico
    create_user
    chown tablemate: "$scratch"

    step "Tablemate"
    release=$(mktemp -d "$PREFIX/release-XXXXXX")
    chmod 755 "$release"
    build_release
    if $piper; then
        step "Natural voices"
        install_piper
    fi
    try_release

    step "Settings and service"
    [[ -e $SETTINGS ]] || install -D -m 644 "$release/systemd/settings.toml" "$SETTINGS"
    if $one_button; then
        "$release/bin/python" "$release/systemd/one_button.py" "$SETTINGS"
    fi
    switch_to "$release"
    if ! booted; then
        echo "Tablemate is installed, and starts at the next boot."
    elif starts_and_stays; then
        echo "Tablemate is running, and starts at every boot."
    else
        journalctl --unit tablemate.service --lines 20 --no-pager >&2
        fail "The service did not start."
    fi
    echo "Settings: $SETTINGS    If something is wrong: sudo tablemate doctor"
}

uninstall_box() {
    if [[ -e ${PLACE_OF[tablemate.service]} ]]; then
        ! booted || systemctl stop tablemate.service 'tablemate-*'
        systemctl --quiet disable tablemate.service
    fi
    rm -rf "${PLACE_OF[@]}" "$PREFIX"
    if booted; then
        systemctl daemon-reload
        udevadm control --reload
        # The login prompt gets its screen back.
        systemctl start getty@tty1.service
    fi
    if $purge; then
        rm -rf "$STATE" "${SETTINGS%/*}"
        ! id tablemate &>/dev/null || userdel tablemate
        echo "Tablemate is removed, with its settings and games."
    else
        echo "Tablemate is removed. Its settings ($SETTINGS) and games ($STATE) are kept;"
        echo "--uninstall --purge deletes them too."
    fi
}

source=$(dirname "$(dirname "$(readlink -f "$0")")")
one_button=false piper=true uninstall=false purge=false borrowed=()
for option; do
    case $option in
        --one-button) one_button=true ;;
        --no-piper) piper=false ;;
        --uninstall) uninstall=true ;;
        --purge) purge=true ;;
        -h | --help) usage; exit ;;
        *) bad_option "There is no option $option: use --one-button, --no-piper, --uninstall or --purge." ;;
    esac
done
if $purge && ! $uninstall; then
    bad_option "--purge only goes with --uninstall."
fi
((EUID == 0)) || fail "The installer needs root: sudo $0 $*"

if $uninstall; then uninstall_box; else install_box; fi
