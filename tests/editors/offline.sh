#!/usr/bin/env bash
# Runs a command with loopback as its only network, where the system allows that.
# VS Code's own built-in extensions send telemetry even under --disable-telemetry.
set -euo pipefail
if command -v ip >/dev/null && unshare --map-root-user --net true 2>/dev/null; then
  exec unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
fi
echo "No network namespace (it needs unshare and ip), so the editors can reach the network." >&2
exec "$@"
