#!/usr/bin/env bash
# Usage: scripts/release_test.sh BINARY [FOLDER]
# As root: runs a binary from release.sh in a bare Debian root, which has no git and none of the build's libraries.
# There it reads a repository, and comments over TLS on a forge that is played on loopback. The wheel beside the binary
# must install into a new environment, and read Python's source from there.
# The root is made in FOLDER and kept; without FOLDER it is made anew and deleted.
set -euo pipefail
binary=${1:?name the binary}
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages release
scratch=$(mktemp -d)
bare=${2:-$scratch/root}
work=$bare/trial
clean_up() {
  [[ -z ${server:-} ]] || kill "$server"
  rm -rf "$scratch" "$work"
}
trap clean_up EXIT

# inside STATUS TEXT COMMAND... expects that exit status, and the text in what the command prints.
inside() {
  local expected=$1 text=$2 output status=0
  shift 2
  output=$(chroot "$bare" /usr/bin/env -i GITAPI_TOKEN=token "$@" 2>&1) || status=$?
  if [[ $status != "$expected" || $output != *"$text"* ]]; then
    printf 'FAILED: %s\nExpected exit %s and "%s", but got exit %s and:\n%s\n' "$*" "$expected" "$text" "$status" "$output"
    exit 1
  fi
  echo "ok: $*"
}

# commit FOLDER MESSAGE
commit() {
  git -C "$1" add .
  git -C "$1" -c user.name=test -c user.email=test@example.com commit --quiet --message "$2"
}

[[ -x $bare/usr/bin/env ]] || debootstrap --variant=minbase bookworm "$bare" >&2
if find "$bare/usr" | grep -E '/(lib(git2|protobuf|curl|fmt|mimalloc|ssl|crypto)[.-].*|bin/git)$'; then
  echo "FAILED: the root is not bare."
  exit 1
fi
install -D "$binary" "$work/gitapi"
git init --quiet --initial-branch main "$work/repository"
for function in refund price; do
  printf 'path: "shop"\ntf_module {\n  member_method {\n    name: "%s"\n  }\n}\n' "$function" >"$work/repository/shop.pbtxt"
  commit "$work/repository" "Offer $function"
done

openssl req -x509 -newkey rsa:2048 -noenc -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost \
  -keyout "$scratch/key.pem" -out "$work/certificate.pem" 2>/dev/null
exec 3< <(exec python3 "$root/tests/integrations/tls_forge.py" "$work/certificate.pem" "$scratch/key.pem" "$scratch/posted")
server=$!
read -r -u 3 port

gitapi=(/trial/gitapi -C /trial/repository)
review=("${gitapi[@]}" review HEAD~1 --forge github --api-url "https://localhost:$port" --repo acme/shop --pr 7)
inside 0 gitapi /trial/gitapi --version
inside 0 shop.refund "${gitapi[@]}" log
inside 2 "certificate cannot be verified" "${review[@]}"
inside 1 shop.refund SSL_CERT_FILE=/trial/certificate.pem "${review[@]}"
grep -q shop.refund "$scratch/posted"
# An authority that the system trusts needs no variable.
install -D -m 644 "$work/certificate.pem" "$bare/etc/ssl/certs/ca-certificates.crt"
trap 'rm "$bare/etc/ssl/certs/ca-certificates.crt"; clean_up' EXIT
inside 1 shop.refund "${review[@]}"

python3 -m venv "$scratch/environment"
"$scratch/environment/bin/pip" install --quiet --no-index --find-links "$(dirname "$binary")" gitapi-cli
git init --quiet "$scratch/python"
mkdir "$scratch/python/shop"
for function in refund price; do
  echo "def $function(item): ..." >"$scratch/python/shop/__init__.py"
  commit "$scratch/python" "Offer $function"
done
PATH=$scratch/environment/bin:$PATH git -C "$scratch/python" api log | grep shop.refund
echo "The binary runs in a bare Debian root and comments over TLS, and its wheel reads a Python repository."
