#!/usr/bin/env bash
# Usage: scripts/integrations/download.sh FOLDER ADDRESS [SHA256]
# Fetches FOLDER/gitapi from the release of this version. ADDRESS is the folder of its files, with TAG for the tag.
# Exits 3 where no binary is to be had that was made from these sources and runs here, so that the caller builds one.
# Exits 2 where the binary fails its checksum, or SHA256 pins one that cannot be had.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
# shellcheck source=scripts/integrations/release_files.sh
source "$root/scripts/integrations/release_files.sh"

folder=${1:?name a folder}
address=${2?name the release}
address=${address%/}
[[ $address != *TAG* ]] || address=${address%TAG*}$(release_tag)${address##*TAG}
pinned=${3:-}

give_up() {
  echo "No released binary of gitapi fits: $1." >&2
  [[ -z $pinned ]] || exit 2
  exit 3
}

[[ -n $address ]] || give_up "on this forge, the input release-url must say where releases are"
mkdir -p "$folder"
scratch=$(mktemp -d "$folder/download.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# The address may hold a password, so messages leave it out.
fetch() {
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 20 --max-time 300 \
    --output "$scratch/$1" --url "$address/$1" || give_up "cannot download $1 of $(release_tag)"
}

fetch "$asset.sources"
[[ $(<"$scratch/$asset.sources") == "$(sources_id)" ]] ||
  give_up "$(release_tag) was made from other sources than these; pin a release's tag or commit"
expected=$pinned
if [[ -z $expected ]]; then
  fetch "$asset.sha256"
  expected=$(cut -c1-64 "$scratch/$asset.sha256")
fi
fetch "$asset"
actual=$(sha256sum <"$scratch/$asset" | cut -c1-64)
if [[ $actual != "$(tr '[:upper:]' '[:lower:]' <<<"$expected")" ]]; then
  echo "The SHA-256 of the downloaded $asset is $actual, which is not the expected one. It was not run." >&2
  exit 2
fi
chmod +x "$scratch/$asset"
"$scratch/$asset" --version >&2 || give_up "it does not run on this system"
rm -f "$folder/key"
mv "$scratch/$asset" "$folder/gitapi"
