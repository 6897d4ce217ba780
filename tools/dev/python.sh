# shellcheck shell=sh
# Sourced by the scripts that start this package. Each function that succeeds sets $python.

is_recent() {
  "$python" -I -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
  for python in python3 /usr/bin/python3; do
    is_recent && return
  done
  return 1
}

private_apt() {
  apt-get --quiet -c"$index/apt.conf" -oDir::State::lists="$index/lists" -oDir::Cache="$index" \
    -oAPT::Sandbox::User="$(id -un)" "$@"
}

# What overlay.py does for any package, as far as Python itself needs it.
fill_python_folder() {
  echo "there is no Python 3.11 or later, so Debian's is unpacked into $folder"
  rm -rf "$scratch/tree"
  mkdir -p "$index/lists/partial" "$scratch/debs" "$scratch/tree" || return
  printf '#clear APT::Update::Post-Invoke%s;\n' '' -Success >"$index/apt.conf"
  private_apt update
  plan=$(LC_ALL=C private_apt --simulate --no-install-recommends install python3 patchelf) || return
  packages=$(echo "$plan" | awk '$1 == "Inst" && $2 !~ /^libc(6|-bin)$|:/ { print $2 }')
  # shellcheck disable=SC2086 # One word for each package.
  (cd "$scratch/debs" && private_apt download $packages) || return
  for archive in "$scratch"/debs/*.deb; do
    dpkg-deb --extract "$archive" "$scratch/tree" || return
  done
  # Unlike a RUNPATH, the program's RPATH also serves the modules that it loads.
  PATH=$PATH:$scratch/tree/usr/bin patchelf --force-rpath \
    --set-rpath "$folder/usr/lib/x86_64-linux-gnu:$folder/lib/x86_64-linux-gnu" "$scratch/tree/usr/bin/python3" || return
  rm -rf "$folder" && mv "$scratch/tree" "$folder" && rm -rf "$scratch"
}

unpack_python() {
  command -v apt-get >/dev/null || return
  cache=$(realpath -m -- "${OXIDE_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/oxide-pipeline}")
  # shellcheck disable=SC1091 # The system's.
  name=python-$(. /etc/os-release && echo "$ID${VERSION_ID:-}")
  index=$cache/apt-index folder=$cache/$name scratch=$cache/scratch/$name python=$cache/$name/usr/bin/python3
  is_recent && return
  mkdir -p "$cache/locks" || return
  (flock 9 && { is_recent || fill_python_folder; }) 9>"$cache/locks/apt-index" >&2 && is_recent
}
