#!/bin/sh
# Runs in a scratch Debian 13, and cross-compiles for the image's kernel, whose version is $1.
set -eu
dpkg --add-architecture arm64
apt-get update
apt-get install -y --no-install-recommends make xz-utils gcc-aarch64-linux-gnu \
    linux-source-6.12 "linux-kbuild-${1%-arm64}" "linux-headers-${1%-arm64}-common"
cd /tmp
# Installed, it would bring a kernel and a compiler for ARM with it.
apt-get download "linux-headers-$1:arm64"
dpkg-deb -x linux-headers-*.deb headers
cp -a headers/usr/src/. /usr/src/
ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu- sh /opt/rig/build-modules.sh \
    "/usr/src/linux-headers-$1" gpio-sim.o irq_sim.o pi-header.o pi-screen.o pi-sound.o pi-hdmi.o
