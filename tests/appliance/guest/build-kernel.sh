#!/bin/sh
# Runs in a scratch system. Leaves a kernel, a tiny initrd and the modules in /out.
set -eu

apt-get update
apt-get install -y --no-install-recommends \
    linux-headers-6.12-amd64 linux-source-6.12 make busybox-static cpio xz-utils
headers=$(echo /usr/src/linux-headers-*-amd64)
version=${headers#/usr/src/linux-headers-}

mkdir -p /out /scratch/initrd/bin /scratch/initrd/dev /scratch/initrd/root
cd /scratch
apt-get download "linux-image-$version"
dpkg-deb -x linux-image-*.deb image
cp "image/boot/vmlinuz-$version" /out/vmlinuz
cp -a image/usr/lib/modules/. /lib/modules/ 2>/dev/null || cp -a image/lib/modules/. /lib/modules/

sh /opt/rig/build-modules.sh "$headers" gpio-sim.o irq_sim.o
depmod "$version"
rm -f "/lib/modules/$version/build" "/lib/modules/$version/source"
cp -a /lib/modules /out/modules

# Mounting the disk is all the initrd does, which keeps an emulated boot short.
cd initrd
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
