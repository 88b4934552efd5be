# shellcheck shell=bash
# For the slow tests, which need programs that tests/run does not install.
PATH="$PATH:/usr/sbin"

# need COMMAND PACKAGE...
need() {
  command -v "$1" >/dev/null && return
  echo "this test needs \`$1\`; on Debian, run: sudo apt install ${*:2}" >&2
  exit 1
}
