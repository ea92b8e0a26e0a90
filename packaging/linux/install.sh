#!/bin/sh
# Puts this folder's Passado in your menu and on your PATH, and has it open .passado files.
# The folder stays where it is. `./install.sh --remove` takes it all back, and leaves your fights.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/passado.desktop
type=$data/mime/packages/passado.xml
icon=$data/icons/hicolor/scalable/apps/passado.svg
link=$HOME/.local/bin/passado

# A `passado` that is not a bundle's link, such as pipx's, is left alone.
if [ -L "$link" ] && [ -f "$(dirname "$(readlink "$link")")/passado.desktop" ]; then rm "$link"; fi

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
    done="Passado is out of your menu. Delete $here to be rid of it."
else
    mkdir -p "$(dirname "$entry")" "$(dirname "$link")"
    install -D -m 644 "$here/passado.xml" "$type"
    install -D -m 644 "$here/passado.svg" "$icon"
    quoted=$(printf %s "$here/passado" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    { grep -v '^Exec=' "$here/passado.desktop"; printf 'Exec=env PASSADO_DESKTOP=1 "%s" %%f\n' "$quoted"; } > "$entry"
    [ -e "$link" ] || ln -sf "$here/passado" "$link"
    done="Passado is in your menu."
fi
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "$done"
