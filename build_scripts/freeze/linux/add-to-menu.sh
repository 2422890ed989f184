#!/bin/sh
# Puts gnb-desktop in your applications menu and opens .gnb files with it. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"

# A desktop entry escapes twice: once for the quotes, and once for the file.
program=$(printf '%s' "$here/gnb-desktop" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/gnb-desktop.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/gnb-desktop.desktop"
cat "$here/gnb-desktop.xml" >"$data/mime/packages/gnb-desktop.xml"
cat "$here/gnb-desktop.svg" >"$data/icons/hicolor/scalable/apps/gnb-desktop.svg"

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "gnb-desktop is in your applications menu."
