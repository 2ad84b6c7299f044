#!/usr/bin/env bash
# fetch.sh FOLDER PACKAGE...: unpacks each Debian source package into FOLDER/PACKAGE, unless it is
# there. It uses the mirrors that apt already uses, and changes nothing in the system.
set -euo pipefail

folder=$1
shift
missing=()
for package; do [[ -d $folder/$package ]] || missing+=("$package"); done
((${#missing[@]} > 0)) || exit 0

echo "Fetching Debian's sources of ${missing[*]} into $folder" >&2
mkdir -p "$folder"
work=$(mktemp -d "$folder/fetching.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache/archives/partial parts
release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
# shellcheck disable=SC2016  # apt expands these.
if ! apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
  grep -E " $release(-updates|-security)? main$" | sort -u >sources.list; then
  echo "This needs Debian's apt, with a mirror of the release '$release' among its sources." >&2
  exit 1
fi
grep -v -e '-security main$' sources.list >release.list

# Takes a list of mirrors, then apt-get's arguments.
apt_with() {
  apt-get -qq -o "Dir::Etc::sourcelist=$work/$1" -o "Dir::Etc::sourceparts=$work/parts" \
    -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work/cache" \
    -o "APT::Sandbox::User=$(id -un)" "${@:2}" </dev/null >&2
}

# A third party's mirror may have no sources, which need not stop the rest.
apt_with sources.list update || true
for package in "${missing[@]}"; do
  download=(source --download-only --only-source "$package")
  # Some mirrors list a security update and lack its source files.
  if ! apt_with sources.list "${download[@]}" 2>/dev/null; then
    echo "The security mirror does not serve $package: trying the release's own version" >&2
    rm -f "${package}"_*
    apt_with release.list "${download[@]}"
  fi
  # apt has checked the files against the mirror's signed lists.
  dpkg-source -q --no-check --no-copy --extract "${package}"_*.dsc "$package" >&2
  mv "$package" "$folder/"
done
