"""Projects on disk: the .gnb file, and the snapshots that outlive a crash."""
