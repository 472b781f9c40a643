"""Where each student stands, derived from the record and the settings."""
