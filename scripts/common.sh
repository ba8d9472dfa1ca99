# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the top of the source tree.
set -euo pipefail
script_path=$(realpath "$0")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck disable=SC2034  # the scripts use these
{
  sample=$PWD/docs/images/sample.jpg
  data_home=${XDG_DATA_HOME:-$HOME/.local/share}
  user_operation=$data_home/gegl-0.4/plug-ins/quatlight-enhance.so
  user_program=$HOME/.local/bin/quatlight
  user_manual=$data_home/man/man1/quatlight.1
  test_packages="gegl, gimp, libdnnl-dev [amd64], libgmock-dev, libgtest-dev,
    libimage-exiftool-perl, librapidcheck-dev, libvips-tools, parallel, python3-numpy, python3-pil,
    python3-tifffile, time,
    libheif-plugin-aomenc | libheif1 (<< 1.16), libheif-plugin-x265 | libheif1 (<< 1.16)"
}

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# Prints the script's opening comment for --help.
offer_help() {
  if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    sed -n '/^# shellcheck/q; 2,$s/^# \?//p' "$script_path"
    exit
  fi
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    command -v sudo >/dev/null || fail "there is no sudo here. As root, run: ${*@Q}"
    sudo "$@"
  fi
}

# Installs whichever of these Debian dependencies are missing. Only then does it need root.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so install the like of these yourself: $*"
    return
  fi
  local plan
  if plan=$(apt-get --simulate --no-install-recommends satisfy "$@" 2>&1) &&
    [[ $plan != *$'\n'Inst\ * ]]; then
    return
  fi
  echo "Installing the missing packages"
  # One unreachable source must not stop the others from being used.
  as_root apt-get --quiet update || true
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get --quiet --yes --no-remove --no-install-recommends satisfy "$@"
}

build_packages() {
  echo "g++,$(sed -n '/^Build-Depends-Arch:/,/^[^ ]/s/^ / /p' debian/control | tr -d '\n')"
}

# Copies the source, without builds and with uncommitted changes, to a new folder.
copy_source() {
  rm -rf "$1"
  mkdir -p "$1"
  tar --create --exclude=./.git --exclude='./build*' . | tar --extract --no-same-owner -C "$1"
}

# The versions on the PATH, such as 2.10 and 3.0.
gimp_versions() {
  compgen -c gimp-console- | sed -n 's/^gimp-console-\(2\.10\|3\.[0-9]*\)$/\1/p' | sort -u
}

# ask_gimp VERSION EXPRESSION prints the string that the Script-Fu gives. GIMP 2.10 exits with 0
# even after an error, so it is the missing answer that tells.
ask_gimp() {
  local script="(gimp-message (string-append \"answer<\" $2 \">\"))" log quit=(--quit)
  if [[ $1 == 2.* ]]; then quit=(--batch '(gimp-quit 0)'); fi
  log=$("gimp-console-$1" --no-data --no-fonts --batch-interpreter plug-in-script-fu-eval \
    --batch "$script" "${quit[@]}" 2>&1 </dev/null) || true
  if [[ $log =~ answer\<([^$'\n']*)\> ]]; then
    printf '%s\n' "${BASH_REMATCH[1]}"
  else
    printf '%s\n' "$log" >&2
    return 1
  fi
}

# GIMP is asked, as it must make its folder itself, or it would not import an older version's settings.
user_plug_in_folder() {
  local folder
  folder=$(ask_gimp "$1" gimp-directory) || fail "GIMP $1 does not start"
  printf '%s\n' "$folder/plug-ins/quatlight"
}
