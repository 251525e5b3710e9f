#!/bin/sh
# Runs in a scratch system with Debian's kernel source, and leaves in /out/rig the drivers that
# Debian's kernels lack. Its arguments are for make: the headers' folder, and the modules.
set -eu
mkdir -p /scratch/modules /out/rig
cd /scratch/modules
cp /opt/rig/*.c .
tar -xf /usr/src/linux-source-6.12.tar.xz --wildcards --transform 's|.*/||' \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib*.h' '*/kernel/irq/irq_sim.c' \
    '*/drivers/gpu/drm/tiny/simpledrm.c' '*/sound/drivers/dummy.c'
# irq_sim is written to be built in: as a module it needs a licence, and irq_to_desc is out of reach.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>irq_sim.c
# Under its own name, the kernel's driver without KMS would take the screen first.
sed 's/"simple-framebuffer"/"rig-framebuffer"/' simpledrm.c >pi-screen.c
# Like the Pi's HDMI card: its name, its one sample format, and no controls.
sed -e 's/"Dummy"/"vc4-hdmi"/' -e 's/= snd_card_dummy_new_mixer(dummy)/= 0/' \
    -e '/^#define USE_FORMATS/s/(.*/SNDRV_PCM_FMTBIT_IEC958_SUBFRAME_LE/' dummy.c >pi-hdmi.c
mv dummy.c pi-sound.c
headers=$1
shift
echo "obj-m := $*" >Kbuild
make -C "$headers" M="$PWD" CONFIG_DEBUG_INFO_BTF_MODULES= modules
cp ./*.ko /out/rig
