<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gnb-project">
    <comment>gnb-desktop project</comment>
    <icon name="gnb-desktop"/>
    <glob pattern="*.gnb"/>
  </mime-type>
</mime-info>
