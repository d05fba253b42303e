#!/usr/bin/env bash
# Installs the editors that the tests drive, where they are not on PATH, into .tools/. Needs micromamba.
# Debian's own Neovim and Emacs are too old, and it has no code-server.
set -euo pipefail
cd "$(dirname "$0")/../.."

for package in 'nvim>=0.11' 'emacs>=30' 'code-server>=4.100'; do
  program=${package%%>*}
  if ! command -v "$program" >/dev/null && [[ ! -x .tools/$program/bin/$program ]]; then
    micromamba create --quiet --yes --prefix "$PWD/.tools/$program" --channel conda-forge "$package"
  fi
done

# The oldest that is supported.
if [[ ! -x .tools/nvim-0.11/bin/nvim ]]; then
  micromamba create --quiet --yes --prefix "$PWD/.tools/nvim-0.11" --channel conda-forge 'nvim=0.11'
fi

if ! command -v chromium >/dev/null; then
  echo "Chromium is needed too. On Debian: apt-get install chromium" >&2
  exit 1
fi
