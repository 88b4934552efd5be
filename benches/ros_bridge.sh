#!/usr/bin/env bash
# Plays the same matches directly, and through both directions of the ROS bridge. It runs in a
# network namespace that has only loopback. `botliga` and `botliga-ros` must be on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "${1:-}" != inside ]; then
  source tests/namespaces.sh
  exec timeout 1800 unshare --map-root-user --net benches/ros_bridge.sh inside
fi

ip link set lo up multicast on
rules=(--variant 1v1 --properties properties/booster.properties)
drivers=()
trap 'kill "${drivers[@]}"' EXIT
for seat in 0 1; do
  botliga-ros drive pro --seat "$seat" "${rules[@]}" 2>/dev/null &
  drivers+=($!)
done
for bot in pro "botliga-ros seat --wait 0.9"; do
  botliga match soccer "$bot" greedy "${rules[@]}" --games 20 --jobs 1 --seed 1 --no-timeout | tail -n 4
done
