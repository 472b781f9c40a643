"""From an LMS download, or a folder of notebooks, to submitted/."""
