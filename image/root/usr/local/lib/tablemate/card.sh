#!/bin/sh
# Not in fstab, where a damaged partition would keep the box from starting.
state=/var/lib/tablemate
# By their place beside the root: another Tablemate card, in a USB reader, has the same labels.
root=$(findmnt --noheadings --output SOURCE /)
boot=${root%2}1 games=${root%2}3

mount -t vfat -o ro,nosuid,nodev,noexec,utf8,shortname=mixed,dmask=022,fmask=133 \
    "$boot" /boot/firmware

# 4 and above: there is damage that the cautious repair leaves alone.
e2fsck -p "$games" || [ $? -lt 4 ] || e2fsck -y "$games"
# In memory the box still plays, and says on its screen that it keeps nothing.
mount -t ext4 -o nosuid,nodev,noexec,noatime "$games" "$state" ||
    mount -t tmpfs -o nosuid,nodev,noexec,size=64M,mode=755 tmpfs "$state"
chown tablemate: "$state"

# The image's Piper voice, and those that the owner has put on the boot partition.
voices=/run/tablemate-voices
mkdir -p "$voices"
find /usr/local/share/tablemate/voices /boot/firmware/voices -type f -name '*.onnx*' \
    -exec ln -sft "$voices" {} + 2>/dev/null
[ -L "$state/voices" ] || ln -s "$voices" "$state/voices"
