<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-passado">
    <comment>Passado fight</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="passado"/>
    <glob pattern="*.passado"/>
  </mime-type>
</mime-info>
