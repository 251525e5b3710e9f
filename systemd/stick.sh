#!/bin/sh
# `stick.sh plug sda1` offers a USB stick's file system to the box, and `stick.sh pull sda1` takes
# it back. The box sees a link for each; one that leads nowhere is a stick that cannot be read.
set -eu
device=/dev/$2
block=${TABLEMATE_SYS:-/sys}/class/block/$2
# A new name for each plugging, so that a quick change of sticks is noticed.
name=$2-$INVOCATION_ID
link=${TABLEMATE_RUN:-/run}/tablemate-sticks/$name
folder=${TABLEMATE_RUN:-/run}/tablemate-mounts/$name

property() { udevadm info --query=property --value --property="$1" "$device"; }

is_no_stick() {
    # A disk with partitions: each of those comes by itself.
    for partition in "$block"/*/partition; do
        [ ! -e "$partition" ] || return 0
    done
    case $(property ID_PART_ENTRY_TYPE) in
    # EFI in both kinds of table, Microsoft's reserved partition, and extended partitions.
    0xef | c12a7328-* | e3c9e316-* | 0x5 | 0xf | 0x85) return 0 ;;
    esac
    disk=$(lsblk --nodeps --noheadings --output PKNAME "$device")
    lsblk --raw --noheadings --output MOUNTPOINTS "/dev/${disk:-${device##*/}}" |
        grep -qE '(^|\\x0a)/(boot|boot/firmware)?($|\\x0a)' && return 0
    # The owner has other plans for it.
    findmnt --fstab --source "$device" >/dev/null
}

# Pulled in mid-write, a stick may have a file on space that counts as free, and the next write
# would spoil another file. Only a stick that is marked as not put away is touched.
mend() {
    case $type:$(property ID_FS_VERSION) in
    vfat:FAT32) place=65 mark=1 ;;
    vfat:*) place=37 mark=1 ;;
    exfat:*) place=106 mark=2 ;;
    *) return ;;
    esac
    flags=$(od --address-radix=n --format=u1 --skip-bytes="$place" --read-bytes=1 "$device")
    # Limited, because the game may be running. One that stays damaged may still be readable.
    [ $((${flags:-0} & mark)) = 0 ] ||
        timeout 60 nice prlimit --as=120000000 "fsck.$type" -p "$device" || true
}

mount_on_demand() {
    options=nosuid,nodev,noexec,noatime,uid=$(id -u tablemate),gid=$(id -g tablemate)
    options=$options,dmask=022,fmask=133
    type=$(property ID_FS_TYPE)
    if [ "$(cat "$block/ro")" = 0 ]; then mend; else options=$options,ro; fi
    case $type in
    vfat) options=$options,utf8,shortname=mixed ;;
    exfat) options=$options,iocharset=utf8 ;;
    # Unlike the kernel's driver, this one mends a stick that was pulled too early.
    ntfs) type=ntfs-3g ;;
    *) return 1 ;;
    esac
    # Closed, so that a mount that has failed does not look like an empty stick.
    mkdir -m 0 "$folder"
    # Unmounted whenever it is idle, a stick is clean when it is pulled. One that is pulled while
    # the box has a file open on it can only be unmounted lazily.
    systemd-mount --quiet --collect --fsck=no --automount=yes --timeout-idle-sec=1 \
        --property=LazyUnmount=yes --type="$type" --options="$options" "$device" "$folder" &&
        ls "$folder/" >/dev/null
}

case $1 in
plug)
    ! is_no_stick || exit 0
    mkdir -p "${link%/*}" "${folder%/*}"
    if mount_on_demand; then ln -s "$folder" "$link"; else ln -s "$folder.unreadable" "$link"; fi
    ;;
pull)
    rm -f "$link"
    unit=$(systemd-escape --path "$folder")
    systemctl stop "$unit.automount" "$unit.mount" 2>/dev/null || true
    rmdir "$folder" 2>/dev/null || true
    ;;
esac
