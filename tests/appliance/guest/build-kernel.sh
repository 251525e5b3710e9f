#!/bin/sh
# Runs in a scratch system. Leaves a kernel, a tiny initrd and the modules in /out, with gpio-sim,
# which Debian's kernel lacks, built from Debian's own kernel source.
set -eu

apt-get install -y --no-install-recommends \
    linux-headers-6.12-amd64 linux-source-6.12 make busybox-static cpio xz-utils
headers=$(echo /usr/src/linux-headers-*-amd64)
version=${headers#/usr/src/linux-headers-}

mkdir -p /out /scratch/module /scratch/initrd/bin /scratch/initrd/dev /scratch/initrd/root
cd /scratch
apt-get download "linux-image-$version"
dpkg-deb -x linux-image-*.deb image
cp "image/boot/vmlinuz-$version" /out/vmlinuz
cp -a image/usr/lib/modules/. /lib/modules/ 2>/dev/null || cp -a image/lib/modules/. /lib/modules/

cd module
tar -xf /usr/src/linux-source-6.12.tar.xz --wildcards --transform 's|.*/||' \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib*.h' '*/kernel/irq/irq_sim.c'
# irq_sim is written to be built in: as a module it needs a licence, and irq_to_desc is out of reach.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>irq_sim.c
echo 'obj-m := gpio-sim.o irq_sim.o' >Kbuild
make -C "$headers" M="$PWD" modules
install -D -t "/lib/modules/$version/extra" gpio-sim.ko irq_sim.ko
depmod "$version"
rm -f "/lib/modules/$version/build" "/lib/modules/$version/source"
cp -a /lib/modules /out/modules

# Mounting the disk is all the initrd does, which keeps an emulated boot short.
cd ../initrd
cp /bin/busybox bin/
{
    echo '#!/bin/busybox sh'
    modprobe -S "$version" --show-depends -a virtio_pci virtio_blk crc32c_generic ext4 |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
        while read -r module; do
            name=$(basename "$module" .xz)
            xz -dcf "$module" >"$name"
            echo "busybox insmod /$name"
        done
    echo 'busybox mount -t devtmpfs dev /dev'
    echo 'busybox mount -t ext4 -o noatime /dev/vda /root'
    echo 'exec busybox switch_root /root /sbin/init'
} >init
chmod +x init
find . | cpio -o -H newc >/out/initrd
