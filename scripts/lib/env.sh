# Sourced by every script: puts what `scripts/setup` installed on PATH.
# shellcheck shell=bash
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${SUPRNOVA_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/suprnova}
wasm_bindgen_version=$(grep -A1 '^name = "wasm-bindgen"$' "$root/Cargo.lock" | cut -sd'"' -f2 | tail -n 1)

for folder in "$tools/conda/bin" "$tools/cargo-fuzz/bin" "$tools/wasm-bindgen-$wasm_bindgen_version/bin"; do
  case ":$PATH:" in
    *":$folder:"*) ;;
    *) PATH=$folder:$PATH ;;
  esac
done
export PATH
