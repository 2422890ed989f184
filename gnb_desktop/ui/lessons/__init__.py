"""The lesson panel and the lesson editor, which are imported only when one is opened."""
