# shellcheck shell=bash
# Debian systems in folders, for the other GIMP and for trying an install as a stranger would.

# make_root FOLDER RELEASE, unless a finished one is there.
make_root() {
  if [[ -x $1/usr/bin/apt-get && ! -d $1/debootstrap ]]; then return; fi
  need_packages "debootstrap, debian-archive-keyring"
  rm -rf --one-file-system "$1"
  debootstrap --variant=minbase "$2" "$1"
}

# in_root FOLDER COMMAND... Its mounts and its processes end with the command.
# shellcheck disable=SC2016  # the inner shell expands it
in_root() {
  env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin \
    DEBIAN_FRONTEND=noninteractive \
    unshare --pid --fork --kill-child --mount-proc --root "$1" \
    sh -c 'mount -t devpts devpts /dev/pts && exec "$@"' sh "${@:2}"
}
