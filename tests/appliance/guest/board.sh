#!/bin/sh
# Makes the virtual machine a Raspberry Pi 4, as far as its pins go.
set -eu

# With screen and sound there before the box starts, it never stalls under the first presses.
modprobe -a configfs virtio_gpu snd_hda_intel
insmod /opt/rig/irq_sim.ko
insmod /opt/rig/gpio-sim.ko
mountpoint -q /sys/kernel/config || mount -t configfs configfs /sys/kernel/config

add_chip() {
    chip=/sys/kernel/config/gpio-sim/$1
    mkdir -p "$chip/bank"
    echo "$1" >"$chip/bank/label"
    echo 54 >"$chip/bank/num_lines"
    echo 1 >"$chip/live"
}

# decoys=N on the kernel's command line puts N other chips before the header's.
for number in $(seq "$(sed -n 's/.*decoys=\([0-9]*\).*/\1/p' /proc/cmdline | grep . || echo 0)"); do
    add_chip "decoy$number"
done
add_chip pinctrl-bcm2711
ln -s "/sys/devices/platform/$(cat "$chip/dev_name")/$(cat "$chip/bank/chip_name")" /run/header

{
    cat /proc/cpuinfo
    printf 'Revision\t: c03114\nModel\t\t: Raspberry Pi 4 Model B Rev 1.4\n'
} >/run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo
