#!/bin/sh
# Gives QEMU's Pi what it lacks: wires on its header, a KMS screen, and a sound card.
set -eu
insmod /opt/rig/pi-header.ko
ln -s /sys/kernel/header /run/header
modprobe -a drm_kms_helper drm_shmem_helper snd-pcm
insmod /opt/rig/pi-screen.ko
insmod /opt/rig/pi-sound.ko hrtimer=0
