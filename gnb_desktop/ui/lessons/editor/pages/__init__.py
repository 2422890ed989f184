"""The four pages of a step in the editor, and the lists that they hold."""
