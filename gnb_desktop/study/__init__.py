"""All that the app does, without Qt."""
