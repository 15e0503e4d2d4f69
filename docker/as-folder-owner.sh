#!/bin/sh
# Gives up root and runs a command as the owner of the working folder, so that what it writes in a mounted folder
# belongs to the user on the host. A folder that root owns is first opened to the image's own user.
set -eu

user=$(stat -c %u .)
group=$(stat -c %g .)
if [ "$user" -eq 0 ]; then
  user=$(id -u noisewire)
  group=$(id -g noisewire)
  chgrp "$group" .
  chmod g+rwx .
fi
exec setpriv --reuid "$user" --regid "$group" --clear-groups --no-new-privs "$@"
